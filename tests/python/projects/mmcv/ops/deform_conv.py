import importlib

ext_module = importlib.import_module("mmcv._ext")


def deform(x):
    return ext_module.deform(x)

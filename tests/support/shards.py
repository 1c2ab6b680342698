"""A pytest plugin. With `--shard=i/n`, a process runs every n-th test from the i-th."""

import pytest


def pytest_addoption(parser):
    parser.addoption("--shard", default="0/1")


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config, items):
    first, step = map(int, config.getoption("--shard").split("/"))
    items[:] = items[first::step]

"""Drop-ins for the files of `torch_utils/ops` in NVIDIA's StyleGAN projects.

Their functions take `impl` and ignore it, since there is no extension to choose.
"""

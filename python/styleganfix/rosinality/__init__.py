"""Drop-ins for the files of `op` in rosinality/stylegan2-pytorch and its forks.

Their results are never channels-last, since those networks call `view` on them.
"""

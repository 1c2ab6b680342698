"""Drop-ins for the files of `op` in rosinality/stylegan2-pytorch and its forks."""

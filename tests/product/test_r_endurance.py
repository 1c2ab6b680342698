"""Long runs in R, each in a process of its own."""

import os
import subprocess

import pytest

from support import r

SET_UP = """
library(torch)
library(styleganfix)
torch_set_num_threads(1)
megabytes <- function() {
  for (i in 1:2) gc()
  ps::ps_memory_info()[["rss"]] / 2^20
}
x <- torch_randn(1, 32, 6, 6, requires_grad = TRUE)
grid <- torch_rand(1, 6, 6, 2, requires_grad = TRUE)
dense <- nn_conv2d_gradfix(32, 32, 1)
depthwise <- nn_conv2d_gradfix(32, 32, 3, groups = 32)
step <- function() {
  y <- depthwise(conv2d_gradfix(dense(grid_sample_gradfix(x, grid)), dense$weight * 2))
  autograd_grad(y$square()$sum(), grid, create_graph = TRUE)[[1]]$square()$sum()$backward()
}
"""
INTERRUPTS = """
step()
expected <- x$grad$clone()
for (i in 1:200) {
  signal <- sprintf("(sleep 0.0%02d; kill -INT %d) &", 5 + i %% 17, Sys.getpid())
  tryCatch({ system(signal); repeat step() }, interrupt = identity, error = identity)
}
invisible(x$grad$zero_())
step()
cat(torch_allclose(x$grad, expected))
"""
INTERRUPTED_KERNEL = """
count <- 0
tryCatch({
  styleganfix:::with_modes(FALSE, {
    tools::pskill(Sys.getpid(), tools::SIGINT)
    for (i in 1:1e5) count <- count + 1
  })
  for (i in 1:1e7) NULL
}, interrupt = function(condition) cat("stopped "))
cat(count == 1e5, (x * 2)$requires_grad)
"""


def numbers(code, library):
    command = ["Rscript", "-e", SET_UP + code]
    done = subprocess.run(
        command, env=r.environment(library), capture_output=True, text=True, timeout=600
    )
    assert done.returncode == 0, done.stderr
    return done.stdout.split()


@pytest.mark.skipif(os.name == "nt", reason="it sends a POSIX signal")
def test_training_survives_two_hundred_interrupts(r_backend, r_library):
    assert numbers(INTERRUPTS, r_library) == ["TRUE"]


@pytest.mark.skipif(os.name == "nt", reason="it sends a POSIX signal")
def test_an_interrupt_waits_until_grad_mode_is_put_back(r_backend, r_library):
    assert numbers(INTERRUPTED_KERNEL, r_library) == ["stopped", "TRUE", "TRUE"]


def test_penalty_steps_leak_nothing_and_dropped_graphs_are_freed(r_backend, r_library):
    code = """
    for (i in 1:2) { for (j in 1:700) step(); cat(megabytes(), "") }
    w <- torch_randn(1024, 1024, 3, 3, requires_grad = TRUE)
    image <- torch_randn(1, 1024, 3, 3)
    before <- megabytes()
    for (i in 1:10) conv2d_gradfix(image, w * 2)
    cat(megabytes() - before)
    """
    first, second, held = map(float, numbers(code, r_library))
    assert second - first < 1.5 and held < 18

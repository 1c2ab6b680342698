"""Long runs in R, each in a process of its own."""

import os
import signal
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
stopped <- 0
while (stopped < 200) {
  signal <- sprintf("(sleep 0.0%02d; kill -INT %d) &", 5 + stopped %% 17, Sys.getpid())
  # On a busy machine the signal can come before system() returns, and that ignores it.
  deadline <- Sys.time() + 5
  stopped <- stopped + tryCatch(
    { system(signal); while (Sys.time() < deadline) step(); 0 },
    interrupt = function(condition) 1, error = function(condition) 1
  )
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


@pytest.fixture
def ctrl_c():
    """A background job ignores Ctrl-C, and R would inherit that."""
    if os.name == "nt":
        pytest.skip("it sends a POSIX signal")
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


def test_training_survives_two_hundred_interrupts(r_backend, r_library, ctrl_c):
    assert numbers(INTERRUPTS, r_library) == ["TRUE"]


def test_an_interrupt_waits_until_grad_mode_is_put_back(r_backend, r_library, ctrl_c):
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

"""Nothing of ours is left behind to abort a process as it ends."""

import subprocess
import sys

import pytest

from support.r import ROOT


@pytest.mark.skipif(sys.platform != "linux", reason="the test pins a process to one core")
@pytest.mark.parametrize(
    "use",
    ["with gradfix.no_weight_gradients(): pass", "gradfix.weight_gradients_disabled = True"],
)
def test_a_program_can_end_just_after_a_thread_used_the_switch(use):
    program = f"""
import os, sys, threading
sys.path.insert(0, {str(ROOT / "python")!r})
from styleganfix import conv2d_gradfix as gradfix
os.sched_setaffinity(0, [min(os.sched_getaffinity(0))])
def work():
    {use}
for _ in range(6):
    if os.fork() == 0:
        threading.Thread(target=work).start()
        sys.exit()
    assert os.wait()[1] == 0
"""
    assert subprocess.run([sys.executable, "-c", program]).returncode == 0

"""The examples and the benchmark run, briefly."""

import re
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

from support import r

EXAMPLES = r.ROOT / "examples"


@pytest.fixture
def photos(tmp_path):
    """One colour in the forms that people save, beside files that are not images."""
    folder = tmp_path / "my photos"
    (folder / "more").mkdir(parents=True)
    grey = Image.new("RGB", (40, 30), (100, 100, 100))
    grey.save(folder / "plain.JPG")
    for mode in ("L", "LA", "RGBA"):
        grey.convert(mode).save(folder / "more" / f"{mode}.png")
    grey.quantize().save(folder / "palette.png")
    Image.fromarray(np.full((20, 20), 100 * 257, np.uint16)).save(folder / "deep.png")
    (folder / "notes.txt").write_text("not an image")
    (folder / "._plain.JPG").write_text("left by macOS")
    return folder


def assert_real_rows_are_grey(path):
    """The picture has a title, two rows of real images, a title, and six rows of samples."""
    pixels = np.asarray(Image.open(path).convert("RGB"), dtype=int)
    title, cell = 30, pixels.shape[1] // 16
    assert len(pixels) == 2 * title + 8 * cell
    assert abs(pixels[title + cell // 2 :: cell, cell // 2 :: cell][:2] - 100).max() <= 2
    for top in (0, title + 2 * cell):
        assert 0 < (pixels[top : top + title] < 100).mean() < 0.05


def test_python_gan_reads_a_folder(photos, tmp_path):
    r.run([sys.executable, EXAMPLES / "gan.py", "--steps=2", "--images", photos], cwd=tmp_path)
    assert_real_rows_are_grey(tmp_path / "samples.png")


def test_r_gan_reads_a_folder(r_backend, r_library, photos, tmp_path):
    r.run(["Rscript", EXAMPLES / "gan.R", "--steps=2", f"--images={photos}"], r_library, tmp_path)
    assert_real_rows_are_grey(tmp_path / "samples-r.png")


def test_r_gan_has_images_of_its_own(r_backend, r_library, tmp_path):
    assert "step    2/2" in r.run(["Rscript", EXAMPLES / "gan.R", "--steps=2"], r_library, tmp_path)


def test_python_gan_names_a_broken_image(photos):
    (photos / "broken.png").write_text("not an image")
    done = subprocess.run(
        [sys.executable, EXAMPLES / "gan.py", "--images", photos], capture_output=True, text=True
    )
    assert done.returncode == 1 and "broken.png" in done.stderr and "Traceback" not in done.stderr


@pytest.mark.skipif(sys.platform != "linux", reason="the test names Linux's loopback interface")
def test_python_gan_runs_under_torchrun(tmp_path, monkeypatch):
    monkeypatch.setenv("GLOO_SOCKET_IFNAME", "lo")
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    torchrun = [sys.executable, "-m", "torch.distributed.run", "--nproc-per-node=2"]
    rendezvous = ["--rdzv-backend=c10d", "--rdzv-endpoint=127.0.0.1:0", "--local-addr=127.0.0.1"]
    assert (
        r.run([*torchrun, *rendezvous, EXAMPLES / "gan.py", "--steps=3"], cwd=tmp_path).count(
            "Wrote"
        )
        == 1
    )


def figures(name, steps, *options):
    output = r.run([sys.executable, EXAMPLES / name, f"--steps={steps}", *options])
    return [float(each) for each in re.findall(r"(?m)(\S+)$", output)]


def test_eikonal_example_learns(tmp_path):
    errors = figures("eikonal.py", 200, f"--picture={tmp_path / 'field.png'}")
    assert errors[-1] < errors[0] / 3 and (tmp_path / "field.png").exists()


def test_synthetic_data_example_learns():
    assert figures("synthetic_data.py", 50)[-1] > 0.6


def test_benchmark_writes_its_report(tmp_path):
    r.run(
        [sys.executable, "benchmarks/run.py", "--set=smoke", "--seconds=0", f"--output={tmp_path}"]
    )
    assert "| dense | penalty |" in (tmp_path / "cpu-smoke.md").read_text()
    assert (tmp_path / "cpu-smoke.png").exists()


def test_the_sweep_reports_each_setting():
    options = ["--count=4", "--seconds=0", "--settings=one-avx2", "--only=inference|first"]
    output = r.run([sys.executable, "benchmarks/sweep.py", *options])
    assert "== one-avx2" in output and "Peak memory over 1.25x" in output


def test_r_soak_has_flat_memory(r_backend, r_library):
    peaks = (
        r.run(["Rscript", "benchmarks/memory.R", "soak", "800"], r_library)
        .partition(":")[2]
        .split()
    )
    assert float(peaks[-1]) < 1.1 * float(peaks[1])

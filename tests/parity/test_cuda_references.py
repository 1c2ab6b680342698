"""Python and R against results recorded on a GPU."""

import pytest

from reference import data
from support import recording
from support.probe import probe


@pytest.fixture(params=["python", "r"])
def run(request):
    if request.param == "python":
        return lambda case: probe(case, "float32")
    worker = request.getfixturevalue("r_worker")
    if not all(map(worker.can_run, data.CASES.values())):
        pytest.skip("this torch for R rounds ties differently in 3-D")
    return lambda case: worker.probe(case, "float32", data.tensor_names(case))


@pytest.mark.skipif(not recording.PATH.exists(), reason="no GPU has recorded the references")
def test_matches_the_gpu(run):
    assert recording.compare(recording.PATH, run) != "cpu"


def test_a_rehearsal_round_trips(run, tmp_path):
    assert recording.compare(recording.record(tmp_path / "rehearsal", "cpu"), run) == "cpu"


def test_a_cpu_cannot_write_the_references():
    with pytest.raises(SystemExit, match="only a run on a GPU"):
        recording.record(recording.PATH, "cpu")

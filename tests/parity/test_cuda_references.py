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

    def run_in_r(case):
        if not worker.can_run(case):
            pytest.skip("this torch for R rounds ties differently in 3-D")
        return worker.probe(case, "float32", data.tensor_names(case))

    return run_in_r


@pytest.mark.skipif(not recording.PATH.exists(), reason="no GPU has recorded the references")
@pytest.mark.parametrize("name", data.CASES if recording.PATH.exists() else ["every case"])
def test_matches_the_gpu(run, name):
    assert recording.compare(recording.PATH, name, run) != "cpu"


@pytest.fixture(scope="module")
def rehearsal(tmp_path_factory):
    return recording.record(tmp_path_factory.mktemp("cuda") / "rehearsal", "cpu")


def test_a_rehearsal_round_trips(run, rehearsal):
    assert recording.read(rehearsal)[1].keys() == data.CASES.keys()
    assert {recording.compare(rehearsal, name, run) for name in data.CASES} == {"cpu"}


def test_a_case_that_the_file_lacks_is_skipped(rehearsal):
    with pytest.raises(pytest.skip.Exception, match="newer than the CUDA references"):
        recording.compare(rehearsal, "a later case", None)


def test_a_cpu_cannot_write_the_references():
    with pytest.raises(SystemExit, match="only a run on a GPU"):
        recording.record(recording.PATH, "cpu")

import pytest

from reference import data, oracle
from support import strategies


@pytest.mark.parametrize("seed", range(1000, 1100))
@pytest.mark.parametrize("op", strategies.OPS)
def test_random_call_in_r_matches_oracle(r_worker, op, seed):
    case, dtype, choice = strategies.drawn(op, seed)
    if not r_worker.can_run(case, dtype):
        pytest.skip("this torch for R lacks the dtype, or rounds ties differently in 3-D")
    found = r_worker.probe(case, dtype, data.tensor_names(case), kernels=choice)
    oracle.assert_same(found, oracle.expected(case), dtype, oracle.is_exact(case, dtype))

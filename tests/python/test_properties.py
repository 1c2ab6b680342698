import pytest

from reference import oracle
from support import strategies
from support.probe import kernels, probe


@pytest.mark.parametrize("seed", range(250))
@pytest.mark.parametrize("op", strategies.OPS)
def test_random_call_matches_oracle(op, seed):
    case, dtype, choice = strategies.drawn(op, seed)
    with kernels(choice):
        found = probe(case, dtype)
    oracle.assert_same(found, oracle.expected(case), dtype, oracle.is_exact(case, dtype))

import pytest
from hypothesis import assume, given
from hypothesis import strategies as st

from reference import data, oracle
from support import strategies


@pytest.mark.parametrize("op", strategies.OPS)
@strategies.seeded(100)
@given(st.data(), strategies.dtypes)
def test_random_call_in_r_matches_oracle(r_worker, op, drawn, dtype):
    case, choice = drawn.draw(strategies.cases_of(op))
    dtype = oracle.random_dtype(op, dtype)
    assume(r_worker.can_run(case, dtype))
    found = r_worker.probe(case, dtype, data.tensor_names(case), kernels=choice)
    oracle.assert_same(found, oracle.expected(case), dtype, oracle.is_exact(case, dtype))

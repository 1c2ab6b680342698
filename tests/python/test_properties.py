import pytest
from hypothesis import given
from hypothesis import strategies as st

from reference import oracle
from support import strategies
from support.probe import kernels, probe


@pytest.mark.parametrize("op", strategies.OPS)
@strategies.seeded(250)
@given(st.data(), strategies.dtypes)
def test_random_call_matches_oracle(op, drawn, dtype):
    case, choice = drawn.draw(strategies.cases_of(op))
    dtype = oracle.random_dtype(op, dtype)
    with kernels(choice):
        found = probe(case, dtype)
    oracle.assert_same(found, oracle.expected(case), dtype, oracle.is_exact(case, dtype))

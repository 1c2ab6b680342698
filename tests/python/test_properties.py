from hypothesis import given

from reference import oracle
from support import strategies
from support.probe import probe, thresholds


@strategies.seeded(400)
@given(strategies.routed_cases, strategies.dtypes)
def test_random_call_matches_oracle(routed, dtype):
    case, setting = routed
    with thresholds(setting):
        found = probe(case, dtype)
    oracle.assert_same(found, oracle.expected(case), dtype, oracle.is_exact(case, dtype))

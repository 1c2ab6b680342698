from hypothesis import assume, given

from reference import data, oracle
from support import strategies


@strategies.seeded(200)
@given(strategies.routed_cases, strategies.dtypes)
def test_random_call_in_r_matches_oracle(r_worker, routed, dtype):
    case, setting = routed
    assume(r_worker.can_run(case, dtype))
    found = r_worker.probe(
        case, dtype, data.tensor_names(case), thresholds=data.THRESHOLDS[setting]
    )
    oracle.assert_same(found, oracle.expected(case), dtype, oracle.is_exact(case, dtype))

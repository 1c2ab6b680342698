"""Draws shared cases at random."""

import random

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st

from reference import data, oracle

dtypes = st.sampled_from(["float32", "float32", "float64", "float16", "bfloat16"])
# One case of each op whose oracle can draw more.
OPS = {c["op"]: c for c in data.CASES.values() if hasattr(oracle.of(c["op"]), "random_case")}


def seeded(examples):
    return settings(
        max_examples=examples,
        derandomize=True,
        database=None,
        deadline=None,
        suppress_health_check=list(HealthCheck),
    )


@st.composite
def cases_of(draw, op):
    """A case, and a value of STYLEGANFIX_KERNELS to run it under."""
    rng = random.Random(draw(st.integers(0, 2**32)))
    call, args = oracle.of(op).random_case(rng)
    case = {"op": op, "call": call, "args": args, "kernels": OPS[op].get("kernels", [])}
    case["axes"] = [
        name
        for each in data.CASES.values()
        if each["call"] == call
        for name in each.get("axes", ())
    ]
    return case, rng.choice(data.choices_for(case))

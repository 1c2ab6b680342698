"""Draws shared cases at random. The draws are the same in every process and on every machine."""

import random

from reference import data, oracle

DTYPES = ["float32", "float32", "float64", "float16", "bfloat16"]
# One case of each op whose oracle can draw more.
OPS = {c["op"]: c for c in data.CASES.values() if hasattr(oracle.of(c["op"]), "random_case")}


def drawn(op, seed):
    """A case, a dtype, and a value of STYLEGANFIX_KERNELS to run it under."""
    rng = random.Random(seed)
    call, args = oracle.of(op).random_case(rng)
    case = {"op": op, "call": call, "args": args, "kernels": OPS[op].get("kernels", [])}
    case["axes"] = [
        name
        for each in data.CASES.values()
        if each["call"] == call
        for name in each.get("axes", ())
    ]
    return case, oracle.random_dtype(op, rng.choice(DTYPES)), rng.choice(data.choices_for(case))

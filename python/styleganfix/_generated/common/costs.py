# Generated from spec/common/costs.py by `python -m opgen`. Do not edit.
"""The sizes at which one cost overtakes another, for the schedules of all ops."""

# Below this many values, a kernel's extra calls cost more than it saves.
SMALL = 131072
# From this many values (4 MiB), a pass over a tensor costs more than one of our nodes.
NODE_VALUES = 1048576
# From this many values (32 MiB), a copy of a tensor outgrows the cache and is mapped anew.
LARGE = 8388608
# Fewer channels than this leave even the narrowest vectors part empty.
FEW_CHANNELS = 8

doc: Calls of the toy op.

cases:
  grow: {call: grow, args: {time: {shape: [2, 3]}, amount: {shape: [2, 3]}}}
  grow_slowly: {call: grow, args: {time: {shape: [4]}, amount: {shape: [4]}, rate: 0.1}}
  decay: {call: decay, args: {time: {shape: [3]}, amount: {shape: [3]}, backwards: true}}
  grow_mismatch:
    call: grow
    args: {time: {shape: [3, 1]}, amount: {shape: [3]}}
    fails: ranks
    message: "`amount` has 1 axes, but `time` has 2."
  grow_one: {call: grow, args: {time: {shape: []}, amount: {shape: []}}}

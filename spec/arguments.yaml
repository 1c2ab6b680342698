doc: Readers that turn what a caller passed into checked values.

tensors:
  Image: batch channels size*

helpers:
  check_tensor:
    doc: Reject anything but a tensor.
    args: {value: any, name: str}
    checks:
      tensor:
        require: is_tensor(value)
        message: "`{name}` must be a tensor, not {describe(value)}."

  check_alike:
    doc: Reject a tensor whose device or dtype is not the other's.
    args: {x: tensor, name: str, other: tensor, other_name: str}
    checks:
      dtype:
        require: dtype_of(x) == dtype_of(other)
        message: >-
          `{name}` has dtype {dtype_of(x)}, but `{other_name}` has dtype
          {dtype_of(other)}.
    body: |
      check_device(x, name, other, other_name)
      check(dtype)

  check_device:
    doc: Reject a tensor that is not on the other's device.
    args: {x: tensor, name: str, other: tensor, other_name: str}
    checks:
      device:
        require: device_of(x) == device_of(other)
        message: >-
          `{name}` is on device {device_of(x)}, but `{other_name}` is on device
          {device_of(other)}.

  check_choice:
    doc: Reject anything but one of the given strings.
    args: {value: any, name: str, choices: strs}
    checks:
      choice:
        require: is_text(value) and value in choices
        message: "`{name}` must be one of {choices}, not {describe(value)}."

  read_flag:
    doc: Read a truth value, where nothing at all means false.
    args: {value: any, name: str}
    returns: bool
    checks:
      flag:
        require: is_flag(value)
        message: "`{name}` must be true or false, not {describe(value)}."
    body: |
      if value is None:
          return False
      check(flag)
      return to_flag(value)

  read_count:
    doc: Read one positive whole number.
    args: {value: any, name: str}
    returns: int
    checks:
      count:
        require: is_whole(value) and to_int(value) >= 1
        message: "`{name}` must be a whole number of at least 1, not {describe(value)}."
    body: |
      check(count)
      return to_int(value)

  read_per_axis:
    doc: Read one whole number for all spatial axes, or one for each.
    args: {value: any, name: str, rank: int, least: int}
    returns: ints
    checks:
      per_axis:
        require: are_whole(value) and len(to_ints(value)) in [1, rank]
        message: >-
          `{name}` must be one whole number, or one for each of the {rank} spatial
          axes, not {describe(value)}.
      at_least:
        require: all(numbers >= least)
        message: "`{name}` must be at least {least}, not {describe(value)}."
    body: |
      check(per_axis)
      numbers = to_ints(value)
      check(at_least)
      return numbers if len(numbers) == rank else repeat(numbers[0], rank)

  read_shape:
    doc: Read the whole shape of a tensor.
    args: {value: any, name: str, axes: int}
    returns: ints
    checks:
      shape:
        require: are_whole(value) and len(to_ints(value)) == axes and all(to_ints(value) >= 0)
        message: "`{name}` must be a shape of {axes} whole numbers, not {describe(value)}."
    body: |
      check(shape)
      return to_ints(value)

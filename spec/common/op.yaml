doc: The papers, argument types and checks that any op can use.

papers:
  stylegan2: >-
    Karras, Laine, Aittala, Hellsten, Lehtinen and Aila (2020). Analyzing and Improving the Image
    Quality of StyleGAN. CVPR.
  stylegan3: >-
    Karras, Aittala, Laine, Härkönen, Hellsten, Lehtinen and Aila (2021). Alias-Free Generative
    Adversarial Networks. NeurIPS.
  convolution: >-
    Dumoulin and Visin (2018). A guide to convolution arithmetic for deep learning.
    arXiv:1603.07285.
  sampling: >-
    Jaderberg, Simonyan, Zisserman and Kavukcuoglu (2015). Spatial Transformer Networks. NeurIPS.
  splines: >-
    Unser (1999). Splines: A Perfect Fit for Signal and Image Processing. IEEE Signal Processing
    Magazine, 16(6), 22-38.

types:
  tensor: {takes: Tensor, read: "check_tensor(value, name)"}
  flag: {takes: bool, read: "read_flag(value, name)"}
  count: {takes: int, read: "read_count(value, name)"}
  number: {takes: float, read: "read_number(value, name)"}
  choice: {takes: str, read: "read_choice(value, name, choices)"}
  axis: {takes: int, read: "read_axis(value, name)", is_axis: true}

checks:
  tensor:
    args: {value: Any, name: str}
    require: is_tensor(value)
    message: "`{name}` must be a tensor, not {describe(value)}."
  flag:
    args: {value: Any, name: str}
    require: is_flag(value)
    message: "`{name}` must be true or false, not {describe(value)}."
  count:
    args: {value: Any, name: str}
    require: is_whole(value) and to_int(value) >= 1
    message: "`{name}` must be a whole number of at least 1, not {describe(value)}."
  number:
    args: {value: Any, name: str}
    require: is_number(value)
    message: "`{name}` must be a finite number, not {describe(value)}."
  choice:
    args: {value: Any, name: str, choices: "Sequence[str]"}
    require: is_text(value) and value in choices
    message: "`{name}` must be one of {choices}, not {describe(value)}."
  axis:
    args: {value: Any, name: str}
    require: is_whole(value) and (to_int(value) < 0 or to_int(value) >= first_axis())
    message: "`{name}` must be the number of an axis, not {describe(value)}."
  dtype:
    args: {x: Tensor, name: str, other: Tensor, other_name: str}
    require: dtype_of(x) == dtype_of(other)
    message: "`{name}` has dtype {dtype_of(x)}, but `{other_name}` has dtype {dtype_of(other)}."
  device:
    args: {x: Tensor, name: str, other: Tensor, other_name: str}
    require: device_of(x) == device_of(other)
    message: >-
      `{name}` is on device {device_of(x)}, but `{other_name}` is on device {device_of(other)}.
  real:
    args: {x: Tensor, name: str}
    require: dtype_of(x) in ["float16", "bfloat16", "float32", "float64"]
    message: "`{name}` must hold real floating-point numbers, but its dtype is {dtype_of(x)}."

doc: |
  Low-pass filters by the window method.

  The ideal filter for a band is a sinc, and for a disc of frequencies it is a jinc. Either is cut
  to a few taps by a Kaiser window, whose shape follows from the width of the transition.

functions:
  lowpass_filter:
    title: Design a low-pass filter
    cites: [stylegan3]
    doc: >-
      StyleGAN3's filters, for `filtered_lrelu` and `upfirdn2d`. The taps sum to 1. The three
      frequencies share one unit, such as cycles per image.
    args:
      taps: {type: count, doc: The length of the filter. One tap leaves an image as it is.}
      cutoff:
        type: number
        doc: The frequency in the middle of the transition. At most half of `rate`.
      width: {type: number, doc: The width of the transition from passing to stopping.}
      rate: {type: number, doc: The sampling rate of the image that is filtered.}
      radial:
        type: flag
        default: False
        doc: If `True`, treat all directions alike. If `False`, give a separable filter.
    returns: A float32 tensor of shape (taps), or (taps, taps) if `radial`.
    checks:
      - check_above_zero(rate, "rate")
      - check_above_zero(width, "width")
      - check_above_zero(cutoff, "cutoff")
      - check_in_band(cutoff, rate)
    plan: designed(taps, cutoff / rate, width / rate, radial)
    body: |
      f = torch.tensor(plan, dtype=torch.float32)
      return f.reshape([taps, taps]) if radial else f

checks:
  above_zero:
    args: {value: float, name: str}
    require: value > 0
    message: "`{name}` must be more than 0, not {value}."
  in_band:
    args: {cutoff: float, rate: float}
    require: 2 * cutoff <= rate
    message: "`cutoff` must be at most half of `rate`, which is {rate}, not {cutoff}."

doc: Calls of `lowpass_filter`, with one for each part of Kaiser's rule.

cases:
  lowpass_filter: {call: lowpass_filter, args: {taps: 12, cutoff: 2, width: 12, rate: 32}}
  lowpass_filter_radial: {call: lowpass_filter, args: {taps: 6, cutoff: 11.3, width: 20, rate: 64, radial: true}}
  lowpass_filter_radial_odd: {call: lowpass_filter, args: {taps: 5, cutoff: 3, width: 1, rate: 8, radial: true}}
  lowpass_filter_one_tap: {call: lowpass_filter, args: {taps: 1, cutoff: 4, width: 1, rate: 8}}
  lowpass_filter_no_width:
    call: lowpass_filter
    args: {taps: 12, cutoff: 2, width: 0, rate: 32}
    fails: above_zero
    message: '`width` must be more than 0, not 0.'
  lowpass_filter_high_cutoff:
    call: lowpass_filter
    args: {taps: 12, cutoff: 17, width: 4, rate: 32}
    fails: in_band
    message: '`cutoff` must be at most half of `rate`, which is 32, not 17.'

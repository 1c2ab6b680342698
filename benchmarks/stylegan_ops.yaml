# The calls that stylegan_ops.py and stylegan_ops.R time. A list under `tensors` is a shape.
# `x` and `b` get gradients. The filters are fixed, with random taps that sum to 1.
up, 4x4: {call: upsample2d, tensors: {x: [4, 128, 64, 64], f: [4, 4]}}
down, 4x4: {call: downsample2d, tensors: {x: [4, 128, 128, 128], f: [4, 4]}}
blur, 4x4: {call: upfirdn2d, tensors: {x: [4, 128, 129, 129], f: [4, 4]}, args: {padding: 1}}
up, 12 taps: {call: upsample2d, tensors: {x: [4, 128, 64, 64], f: [12]}}
down, 12 taps: {call: downsample2d, tensors: {x: [4, 128, 128, 128], f: [12]}}
blur, 12 taps: {call: filter2d, tensors: {x: [4, 128, 128, 128], f: [12]}}
lrelu with a clamp:
  call: bias_act
  tensors: {x: [4, 128, 128, 128], b: [128]}
  args: {act: lrelu, clamp: 256}
StyleGAN3-T, up 2:
  call: filtered_lrelu
  tensors: {x: [1, 256, 150, 150], fu: [12], fd: [12], b: [256]}
  args: {up: 2, down: 2, padding: [9, 8, 9, 8], clamp: 256}
StyleGAN3-T, up 4:
  call: filtered_lrelu
  tensors: {x: [1, 256, 86, 86], fu: [24], fd: [12], b: [256]}
  args: {up: 4, down: 2, padding: [-6, -9, -6, -9], clamp: 256}
StyleGAN3-R, up 2:
  call: filtered_lrelu
  tensors: {x: [1, 256, 148, 148], fu: [12], fd: [12, 12], b: [256]}
  args: {up: 2, down: 2, padding: [11, 10, 11, 10], clamp: 256}
StyleGAN3-R, up 4:
  call: filtered_lrelu
  tensors: {x: [1, 256, 84, 84], fu: [24], fd: [12, 12], b: [256]}
  args: {up: 4, down: 2, padding: [-2, -5, -2, -5], clamp: 256}

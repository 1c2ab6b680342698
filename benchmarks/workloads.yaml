# What the benchmark runs. Tune on `tuning` alone: `held_out` is the set that the docs report.
#
# A convolution's `kind` puts it in the geometric mean. A `frozen` weight needs no gradient.
# A grid's points are `random`, or a `warp` of the pixel lattice.

tuning:
  StyleGAN2 128 px: {call: stylegan2, widths: [512, 512, 512, 256, 128, 64], batch: 4}
  dense 32: {kind: dense, call: conv2d, input: [4, 32, 256, 256], weight: [32, 32, 3, 3], args: {padding: 1}}
  dense 128: {kind: dense, call: conv2d, input: [4, 128, 64, 64], weight: [128, 128, 3, 3], args: {padding: 1}}
  dense 512: {kind: dense, call: conv2d, input: [4, 512, 16, 16], weight: [512, 512, 3, 3], args: {padding: 1}}
  dense small: {kind: dense, call: conv2d, input: [16, 32, 16, 16], weight: [32, 32, 3, 3], args: {padding: 1}}
  dense 1-D: {kind: dense, call: conv1d, input: [8, 64, 4096], weight: [64, 64, 5], args: {padding: 2}}
  dense 3-D: {kind: dense, call: conv3d, input: [2, 16, 32, 32, 32], weight: [16, 16, 3, 3, 3], args: {padding: 1}}
  dense 256: {kind: dense, call: conv2d, input: [8, 256, 32, 32], weight: [256, 256, 3, 3], args: {padding: 1}}
  dense channels-last: {kind: dense, layout: channels_last, call: conv2d, input: [4, 128, 48, 48], weight: [128, 128, 3, 3], args: {padding: 1}}
  strided 4x4: {kind: strided, call: conv2d, input: [8, 128, 64, 64], weight: [256, 128, 4, 4], args: {stride: 2, padding: 1}}
  strided: {kind: strided, call: conv2d, input: [4, 64, 129, 129], weight: [128, 64, 3, 3], args: {stride: 2}}
  strided wide: {kind: strided, call: conv2d, input: [4, 256, 33, 33], weight: [512, 256, 3, 3], args: {stride: 2}}
  transposed: {kind: transposed, call: conv_transpose2d, input: [4, 128, 64, 64], weight: [128, 64, 3, 3], args: {stride: 2}}
  transposed 3-D: {kind: transposed, call: conv_transpose3d, input: [2, 48, 16, 16, 16], weight: [48, 24, 4, 4, 4], args: {stride: 2, padding: 1}}
  to RGB: {kind: 1x1, call: conv2d, input: [4, 32, 256, 256], weight: [3, 32, 1, 1]}
  1x1: {kind: 1x1, call: conv2d, input: [4, 128, 64, 64], weight: [256, 128, 1, 1]}
  grouped: {kind: grouped, call: conv2d, input: [4, 128, 64, 64], weight: [128, 16, 3, 3], args: {padding: 1, groups: 8}}
  per sample: {kind: per sample, call: conv2d, input: [1, 512, 64, 64], weight: [512, 64, 3, 3], args: {padding: 1, groups: 8}}
  depthwise: {kind: depthwise, call: conv2d, input: [4, 64, 128, 128], weight: [64, 1, 3, 3], args: {padding: 1, groups: 64}}
  depthwise small: {kind: depthwise, call: conv2d, input: [8, 128, 20, 20], weight: [128, 1, 3, 3], args: {padding: 1, groups: 128}}
  depthwise 1-D: {kind: depthwise, call: conv1d, input: [8, 128, 800], weight: [128, 1, 3], args: {padding: 1, groups: 128}}
  depthwise 7: {kind: depthwise, call: conv2d, input: [8, 96, 28, 28], weight: [96, 1, 7, 7], args: {padding: 3, groups: 96}}
  depthwise 3-D: {kind: depthwise, call: conv3d, input: [2, 32, 24, 24, 24], weight: [32, 1, 3, 3, 3], args: {padding: 1, groups: 32}}
  blur: {kind: blur, frozen: true, call: conv2d, input: [4, 64, 128, 128], weight: [64, 1, 4, 4], args: {padding: 2, groups: 64}}
  blur down: {kind: blur, frozen: true, call: conv2d, input: [4, 128, 64, 64], weight: [128, 1, 4, 4], args: {padding: 1, stride: 2, groups: 128}}
  separable: {kind: separable, frozen: true, call: conv2d, input: [8, 3, 256, 256], weight: [3, 1, 1, 12], args: {groups: 3}}
  tri-plane: {call: grid_sample, input: [3, 32, 256, 256], grid: [3, 1, 100000, 2], points: random}
  features 64: {call: grid_sample, input: [4, 64, 64, 64], grid: [4, 64, 64, 2], points: warp}
  features 16: {call: grid_sample, input: [4, 16, 64, 64], grid: [4, 128, 128, 2], points: random}
  volume 16: {call: grid_sample, input: [1, 16, 48, 48, 48], grid: [1, 1, 1, 100000, 3], points: random}
  image: {call: grid_sample, input: [8, 3, 128, 128], grid: [8, 128, 128, 2], points: warp}
  image small: {call: grid_sample, input: [16, 3, 32, 32], grid: [16, 32, 32, 2], points: warp}
  image bicubic: {call: grid_sample, input: [4, 3, 128, 128], grid: [4, 128, 128, 2], points: warp, args: {mode: bicubic, padding_mode: reflection}}
  image nearest: {call: grid_sample, input: [8, 3, 128, 128], grid: [8, 128, 128, 2], points: warp, args: {mode: nearest}}
  volume 3: {call: grid_sample, input: [2, 3, 40, 40, 40], grid: [2, 40, 40, 40, 3], points: warp, args: {padding_mode: border}}
  DCGAN: {call: critic, style: DCGAN, widths: [32, 64, 128], size: 32, batch: 32}
  VGG: {call: critic, style: VGG, widths: [16, 32, 64, 64], size: 32, batch: 16}
  strided critic: {call: critic, style: strided, widths: [32, 64, 128, 128], size: 32, batch: 32}
  separable critic: {call: critic, style: separable, widths: [32, 64, 128, 128], size: 32, batch: 16}
  blur critic: {call: critic, style: blur, widths: [32, 64, 128, 128], size: 32, batch: 16}
  DCGAN large: {call: critic, style: DCGAN, widths: [64, 128, 256], size: 64, batch: 16}
  strided critic large: {call: critic, style: strided, widths: [64, 128, 256, 256], size: 64, batch: 32}
  separable critic large: {call: critic, style: separable, widths: [32, 64, 128, 256], size: 64, batch: 16}
  blur critic large: {call: critic, style: blur, widths: [32, 64, 128, 128], size: 64, batch: 8}
  VGG tiny: {call: critic, style: VGG, widths: [8, 16, 16], size: 16, batch: 8}
  VGG tiny patched: {call: critic, style: VGG, widths: [8, 16, 16], size: 16, batch: 8, way: patch}
  MAML: {call: maml, stride: 1, tasks: 2}
  MAML strided: {call: maml, stride: 2, tasks: 2}
  StyleGAN2 lazy, 16 px: {call: lazy_stylegan2, widths: [64, 64, 64], batch: 4}
  StyleGAN2 32 px: {call: stylegan2, widths: [128, 128, 128, 64], batch: 8}
  StyleGAN2 64 px: {call: stylegan2, widths: [128, 128, 128, 64, 32], batch: 8}
  WGAN-GP strided: {call: wgan_gp, style: strided, widths: [32, 64, 128], size: 32, batch: 32}

held_out:
  WGAN-GP: {call: wgan_gp, style: DCGAN, widths: [48, 96, 192], size: 32, batch: 24}
  MAML: {call: maml, stride: 1, tasks: 4}
  MAML strided: {call: maml, stride: 2, tasks: 4}
  eikonal fit: {call: eikonal, channels: 32, size: 96, points: 30000}
  StyleGAN2 lazy, 32 px: {call: lazy_stylegan2, widths: [96, 96, 96, 48], batch: 6}
  DCGAN: {call: critic, style: DCGAN, widths: [48, 96, 192], size: 48, batch: 24}
  VGG: {call: critic, style: VGG, widths: [24, 48, 96], size: 40, batch: 12}
  VGG by layers: {call: critic, style: VGG, widths: [24, 48, 96], size: 40, batch: 12, way: layers}
  VGG by patch: {call: critic, style: VGG, widths: [24, 48, 96], size: 40, batch: 12, way: patch}
  strided critic: {call: critic, style: strided, widths: [48, 96, 192, 192], size: 48, batch: 24}
  separable critic: {call: critic, style: separable, widths: [48, 96, 192], size: 48, batch: 12}
  blur critic: {call: critic, style: blur, widths: [48, 96, 96, 192], size: 96, batch: 6}
  StyleGAN2 256 px: {call: stylegan2, widths: [512, 512, 512, 512, 256, 128, 64], batch: 2}
  StyleGAN2 narrow: {call: stylegan2, widths: [384, 384, 384, 192, 96, 48], batch: 3}
  dense 48: {kind: dense, call: conv2d, input: [6, 48, 160, 160], weight: [48, 48, 3, 3], args: {padding: 1}}
  dense 320: {kind: dense, call: conv2d, input: [6, 320, 28, 28], weight: [320, 320, 3, 3], args: {padding: 1}}
  dense small: {kind: dense, call: conv2d, input: [24, 24, 14, 14], weight: [40, 24, 3, 3], args: {padding: 1}}
  dense channels-last: {kind: dense, layout: channels_last, call: conv2d, input: [6, 64, 48, 48], weight: [64, 64, 3, 3], args: {padding: 1}}
  dense 1-D: {kind: dense, call: conv1d, input: [6, 48, 6000], weight: [96, 48, 7], args: {padding: 3}}
  dense 3-D: {kind: dense, call: conv3d, input: [3, 24, 20, 28, 28], weight: [24, 24, 3, 3, 3], args: {padding: 1}}
  strided: {kind: strided, call: conv2d, input: [6, 48, 144, 144], weight: [96, 48, 4, 4], args: {stride: 2, padding: 1}}
  strided small: {kind: strided, call: conv2d, input: [12, 80, 19, 19], weight: [160, 80, 3, 3], args: {stride: 2}}
  transposed: {kind: transposed, call: conv_transpose2d, input: [6, 96, 72, 72], weight: [96, 48, 3, 3], args: {stride: 2}}
  transposed 1-D: {kind: transposed, call: conv_transpose1d, input: [6, 96, 700], weight: [96, 48, 8], args: {stride: 4, padding: 2}}
  transposed 3-D: {kind: transposed, call: conv_transpose3d, input: [3, 32, 12, 12, 12], weight: [32, 16, 4, 4, 4], args: {stride: 2, padding: 1}}
  from RGB: {kind: 1x1, call: conv2d, input: [6, 3, 192, 192], weight: [48, 3, 1, 1]}
  1x1: {kind: 1x1, call: conv2d, input: [12, 96, 40, 40], weight: [192, 96, 1, 1]}
  grouped: {kind: grouped, call: conv2d, input: [6, 192, 48, 48], weight: [192, 16, 3, 3], args: {padding: 1, groups: 12}}
  per sample: {kind: per sample, call: conv2d, input: [1, 960, 48, 48], weight: [960, 160, 3, 3], args: {padding: 1, groups: 6}}
  per sample small: {kind: per sample, call: conv2d, input: [1, 576, 20, 20], weight: [576, 24, 3, 3], args: {padding: 1, groups: 24}}
  depthwise: {kind: depthwise, call: conv2d, input: [6, 80, 112, 112], weight: [80, 1, 5, 5], args: {padding: 2, groups: 80}}
  depthwise small: {kind: depthwise, call: conv2d, input: [12, 144, 14, 14], weight: [144, 1, 3, 3], args: {padding: 1, groups: 144}}
  blur: {kind: blur, frozen: true, call: conv2d, input: [6, 48, 193, 193], weight: [48, 1, 4, 4], args: {padding: 1, groups: 48}}
  blur small: {kind: blur, frozen: true, call: conv2d, input: [6, 320, 24, 24], weight: [320, 1, 4, 4], args: {padding: 2, groups: 320}}
  separable: {kind: separable, frozen: true, call: conv2d, input: [12, 3, 224, 224], weight: [3, 1, 12, 1], args: {groups: 3}}
  input gradient: {call: conv2d_input, weight: [96, 96, 3, 3], grad_output: [6, 96, 40, 40], args: {input_size: [6, 96, 40, 40], padding: 1}}
  input gradient 1-D: {call: conv1d_input, weight: [48, 48, 5], grad_output: [6, 48, 3000], args: {input_size: [6, 48, 3000], padding: 2}}
  input gradient 3-D: {call: conv3d_input, weight: [24, 24, 3, 3, 3], grad_output: [2, 24, 20, 20, 20], args: {input_size: [2, 24, 20, 20, 20], padding: 1}}
  weight gradient: {call: conv2d_weight, input: [6, 96, 40, 40], grad_output: [6, 96, 40, 40], args: {weight_size: [96, 96, 3, 3], padding: 1}}
  weight gradient 1-D: {call: conv1d_weight, input: [6, 48, 3000], grad_output: [6, 48, 3000], args: {weight_size: [48, 48, 5], padding: 2}}
  weight gradient 3-D: {call: conv3d_weight, input: [2, 24, 20, 20, 20], grad_output: [2, 24, 20, 20, 20], args: {weight_size: [24, 24, 3, 3, 3], padding: 1}}
  tri-plane: {call: grid_sample, input: [3, 48, 192, 192], grid: [3, 1, 80000, 2], points: random}
  features 24: {call: grid_sample, input: [6, 24, 96, 96], grid: [6, 96, 96, 2], points: warp, args: {padding_mode: border}}
  features bicubic: {call: grid_sample, input: [2, 20, 80, 80], grid: [2, 120, 120, 2], points: random, args: {mode: bicubic}}
  volume 24: {call: grid_sample, input: [2, 24, 36, 36, 36], grid: [2, 1, 1, 40000, 3], points: random, args: {align_corners: true}}
  image: {call: grid_sample, input: [6, 3, 224, 224], grid: [6, 224, 224, 2], points: warp, args: {padding_mode: reflection}}
  image small: {call: grid_sample, input: [12, 3, 40, 40], grid: [12, 40, 40, 2], points: warp}
  image bicubic: {call: grid_sample, input: [6, 3, 96, 96], grid: [6, 96, 96, 2], points: warp, args: {mode: bicubic}}
  volume 3: {call: grid_sample, input: [2, 3, 56, 48, 48], grid: [2, 56, 48, 48, 3], points: warp}
  image nearest: {call: grid_sample, input: [6, 3, 224, 224], grid: [6, 224, 224, 2], points: warp, args: {mode: nearest}}
  volume nearest: {call: grid_sample, input: [2, 3, 36, 36, 36], grid: [2, 36, 36, 36, 3], points: warp, args: {mode: nearest}}

# The sizes that the GPU targets name, and one of each kind of layer.
gpu:
  StyleGAN2 256 px: {call: stylegan2, widths: [512, 512, 512, 512, 256, 128, 64], batch: 16}
  StyleGAN2 256 px mixed: {call: stylegan2, widths: [512, 512, 512, 512, 256, 128, 64], batch: 16, autocast: true}
  dense: {kind: dense, call: conv2d, input: [16, 128, 128, 128], weight: [128, 128, 3, 3], args: {padding: 1}}
  strided: {kind: strided, call: conv2d, input: [16, 128, 129, 129], weight: [256, 128, 3, 3], args: {stride: 2}}
  transposed: {kind: transposed, call: conv_transpose2d, input: [16, 256, 64, 64], weight: [256, 128, 3, 3], args: {stride: 2}}
  1x1: {kind: 1x1, call: conv2d, input: [16, 64, 256, 256], weight: [3, 64, 1, 1]}
  grouped: {kind: grouped, call: conv2d, input: [16, 256, 64, 64], weight: [256, 32, 3, 3], args: {padding: 1, groups: 8}}
  per sample: {kind: per sample, call: conv2d, input: [1, 4096, 64, 64], weight: [4096, 256, 3, 3], args: {padding: 1, groups: 16}}
  depthwise: {kind: depthwise, call: conv2d, input: [16, 128, 128, 128], weight: [128, 1, 3, 3], args: {padding: 1, groups: 128}}
  blur: {kind: blur, frozen: true, call: conv2d, input: [16, 64, 256, 256], weight: [64, 1, 4, 4], args: {padding: 2, groups: 64}}
  separable: {kind: separable, frozen: true, call: conv2d, input: [16, 3, 512, 512], weight: [3, 1, 1, 12], args: {groups: 3}}
  tri-plane: {call: grid_sample, input: [3, 32, 256, 256], grid: [3, 1, 1000000, 2], points: random}
  volume: {call: grid_sample, input: [1, 16, 128, 128, 128], grid: [1, 1, 1, 1000000, 3], points: random}

# Small enough for the tests to check that the benchmark runs.
smoke:
  StyleGAN2 8 px: {call: stylegan2, widths: [8, 8], batch: 2}
  dense: {kind: dense, call: conv2d, input: [2, 4, 8, 8], weight: [4, 4, 3, 3], args: {padding: 1}}
  input gradient: {call: conv1d_input, weight: [4, 4, 3], grad_output: [2, 4, 6], args: {input_size: [2, 4, 8]}}
  critic: {call: critic, style: blur, widths: [8, 8], size: 8, batch: 2}
  image: {call: grid_sample, input: [2, 3, 8, 8], grid: [2, 8, 8, 2], points: warp}

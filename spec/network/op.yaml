doc: |
  The layers of a trained StyleGAN2 or StyleGAN3 generator, as functions of their tensors.

  They are made of the other ops. Each language's `load_generator` only walks through them.

exports:
  - dense_layer
  - mapping_input
  - repeated_styles
  - check_latents
  - check_styles
  - first_image
  - styled_layer
  - skip_layer
  - added_colours
  - fourier_features
  - filtered_layer
  - picture_levels

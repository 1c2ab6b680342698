# Switches a model's stock layers over.

stock_layers <- c(
  "nn_conv1d", "nn_conv2d", "nn_conv3d",
  "nn_conv_transpose1d", "nn_conv_transpose2d", "nn_conv_transpose3d"
)

convert_gradfix <- function(model) {
  if (!torch::is_nn_module(model)) {
    refuse("`model` must be a module, not ", describe(model), ".")
  }
  # New layers draw initial weights, which must not move the caller's random numbers.
  random_state <- torch::torch_get_rng_state()
  on.exit(torch::torch_set_rng_state(random_state))
  convert_module(model, new.env())
}

# `done` maps each stock layer to its replacement, so that a shared layer stays shared.
convert_module <- function(module, done) {
  if (class(module)[[1]] %in% stock_layers) {
    key <- rlang::obj_address(attr(module, "module"))
    if (is.null(done[[key]])) {
      done[[key]] <- list(old = module, new = convert_layer(module))
    }
    return(done[[key]]$new)
  }
  children <- module$children
  for (name in names(children)) {
    module$add_module(name, convert_module(children[[name]], done))
  }
  module
}

convert_layer <- function(stock) {
  make <- get(paste0(class(stock)[[1]], "_gradfix"))
  settings <- setdiff(names(formals(make)), "bias")
  layer <- do.call(make, lapply(rlang::set_names(settings), function(name) stock[[name]]))
  for (name in names(layer$parameters)) {
    layer$register_parameter(name, NULL)
  }
  parameters <- stock$named_parameters(recursive = FALSE)
  for (name in names(parameters)) {
    layer$register_parameter(name, parameters[[name]])
  }
  buffers <- stock$named_buffers(recursive = FALSE)
  saved <- names(stock$state_dict())
  for (name in names(buffers)) {
    layer$register_buffer(name, buffers[[name]], persistent = name %in% saved)
  }
  # Weight normalisation keeps the weight as a plain field.
  if (!"weight" %in% c(names(parameters), names(buffers))) {
    layer$weight <- stock$weight
  }
  layer$train(stock$training)
}

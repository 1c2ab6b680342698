\name{convert_gradfix}
\alias{convert_gradfix}
\title{Switch a model's convolution layers over}
\description{
Replaces each stock convolution layer in a model by its \code{_gradfix} twin. The twin holds the
same parameter objects, so tied weights, tensor hooks and an existing optimiser go on working.
Modules that inherit from a stock layer are left alone.
}
\usage{
convert_gradfix(model)
}
\arguments{
\item{model}{A module.}
}
\value{
The model, changed in place. If it is itself a stock layer, its twin.
}
\examples{
if (torch::torch_is_installed()) {
  model <- torch::nn_sequential(torch::nn_conv2d(3, 8, 3), torch::nn_relu())
  model <- convert_gradfix(model)
  class(model[[1]])
}
}

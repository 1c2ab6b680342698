\name{convert_gradfix}
\alias{convert_gradfix}
\title{Switch a model's convolution layers over}
\description{
Replaces each of torch's convolution layers in a model by this package's layer of the same kind. The
new layer holds the same parameter objects, so tied weights, tensor hooks and an existing optimiser
go on working. Your own modules that inherit from a convolution layer are left alone.
}
\usage{
convert_gradfix(model)
}
\arguments{
\item{model}{A module.}
}
\value{
The model, changed in place. If it is itself a convolution layer, the new layer.
}
\seealso{
\code{\link{nn_conv2d_gradfix}} for the layers, and \link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  model <- torch::nn_sequential(torch::nn_conv2d(3, 8, 3), torch::nn_relu())
  model <- convert_gradfix(model)
  class(model[[1]])
}
}

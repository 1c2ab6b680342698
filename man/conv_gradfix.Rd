% Generated from spec/ by `python -m opgen`. Do not edit.
\name{conv_gradfix}
\alias{conv1d_gradfix}
\alias{conv2d_gradfix}
\alias{conv3d_gradfix}
\title{Convolution with gradients of any order}
\description{
Gives the result of torch's own convolution, with derivatives of every order. Settings for
each axis go in the order of the axes, so height comes before width. In
\code{\link{upfirdn2d_gradfix}} and StyleGAN's other ops, width comes first.
}
\usage{
conv1d_gradfix(
  input,
  weight,
  bias = NULL,
  stride = 1,
  padding = 0,
  dilation = 1,
  groups = 1,
  padding_mode = c("zeros", "reflect", "replicate", "circular")
)

conv2d_gradfix(
  input,
  weight,
  bias = NULL,
  stride = 1,
  padding = 0,
  dilation = 1,
  groups = 1,
  padding_mode = c("zeros", "reflect", "replicate", "circular")
)

conv3d_gradfix(
  input,
  weight,
  bias = NULL,
  stride = 1,
  padding = 0,
  dilation = 1,
  groups = 1,
  padding_mode = c("zeros", "reflect", "replicate", "circular")
)
}
\arguments{
\item{input}{Shape (batch, channels, spatial axes). The batch axis may be left out.}
\item{weight}{Shape (output channels, channels / groups, kernel axes).}
\item{bias}{One value for each output channel, or \code{NULL}.}
\item{stride}{The step of the kernel. One number, or one for each spatial axis.}
\item{padding}{Pixels added at the edges. One number, or a list with one number or one (before, after)
pair for each spatial axis. \code{"valid"} adds none. \code{"same"} keeps the size and
needs stride 1. \code{"same_upper"} and \code{"same_lower"} give size / stride, rounded
up, with an odd pixel added after or before.}
\item{dilation}{The step between the kernel's elements. One number, or one for each spatial axis.}
\item{groups}{The number of independent blocks of channels.}
\item{padding_mode}{What the added pixels hold, as in torch's convolution layers. One of \code{"zeros"},
\code{"reflect"}, \code{"replicate"}, \code{"circular"}.}
}
\value{
A tensor of shape (batch, output channels, spatial axes).
}
\references{
Dumoulin and Visin (2018). A guide to convolution arithmetic for deep learning.
arXiv:1603.07285.
}
\seealso{
\code{\link{conv_transpose2d_gradfix}}, \code{\link{conv2d_input_gradfix}},
\code{\link{conv2d_weight_gradfix}}, \code{\link{upfirdn2d_gradfix}},
\code{\link{modulated_conv2d_gradfix}}, \code{\link{conv2d_resample_gradfix}},
\code{\link{autograd_grad_gradfix}}, and \link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  input <- torch::torch_randn(2, 3, 5, 6, requires_grad = TRUE)
  weight <- torch::torch_randn(4, 3, 3, 3, requires_grad = TRUE)
  bias <- torch::torch_randn(4, requires_grad = TRUE)
  y <- conv2d_gradfix(input = input, weight = weight, bias = bias, padding = 1)
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), input, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", input$grad$norm()$item(), "\\n")
}
}

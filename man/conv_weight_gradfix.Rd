% Generated from spec/ by `python -m opgen`. Do not edit.
\name{conv_weight_gradfix}
\alias{conv1d_weight_gradfix}
\alias{conv2d_weight_gradfix}
\alias{conv3d_weight_gradfix}
\title{Gradient of a convolution with respect to its weight}
\description{
Takes the arguments of the convolution and the gradient of its output. The result is
itself differentiable to any order.
}
\usage{
conv1d_weight_gradfix(
  input,
  weight_size,
  grad_output,
  stride = 1,
  padding = 0,
  dilation = 1,
  groups = 1
)

conv2d_weight_gradfix(
  input,
  weight_size,
  grad_output,
  stride = 1,
  padding = 0,
  dilation = 1,
  groups = 1
)

conv3d_weight_gradfix(
  input,
  weight_size,
  grad_output,
  stride = 1,
  padding = 0,
  dilation = 1,
  groups = 1
)
}
\arguments{
\item{input}{Shape (batch, channels, spatial axes).}
\item{weight_size}{The whole shape of the weight.}
\item{grad_output}{The gradient of the convolution's output.}
\item{stride}{The step of the kernel. One number, or one for each spatial axis.}
\item{padding}{Pixels added at the edges. One number, or a list with one number or one (before, after)
pair for each spatial axis. \code{"valid"} adds none. \code{"same"} keeps the size and
needs stride 1. \code{"same_upper"} and \code{"same_lower"} give size / stride, rounded
up, with an odd pixel added after or before.}
\item{dilation}{The step between the kernel's elements. One number, or one for each spatial axis.}
\item{groups}{The number of independent blocks of channels.}
}
\value{
A tensor of shape \code{weight_size}.
}
\references{
Dumoulin and Visin (2018). A guide to convolution arithmetic for deep learning.
arXiv:1603.07285.
}
\seealso{
\code{\link{conv2d_gradfix}}, \code{\link{conv_transpose2d_gradfix}},
\code{\link{conv2d_input_gradfix}}, \code{\link{autograd_grad_gradfix}}, and
\link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  input <- torch::torch_randn(2, 3, 6, 6, requires_grad = TRUE)
  grad_output <- torch::torch_randn(2, 2, 2, 2, requires_grad = TRUE)
  y <- conv2d_weight_gradfix(
    input = input,
    grad_output = grad_output,
    weight_size = c(2, 3, 3, 3),
    stride = 2
  )
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), input, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", input$grad$norm()$item(), "\\n")
}
}

% Generated from spec/ by `python -m opgen`. Do not edit.
\name{conv_transpose_gradfix}
\alias{conv_transpose1d_gradfix}
\alias{conv_transpose2d_gradfix}
\alias{conv_transpose3d_gradfix}
\title{Transposed convolution with gradients of any order}
\description{
Gives the result of torch's own transposed convolution, with derivatives of every order.
}
\usage{
conv_transpose1d_gradfix(
  input,
  weight,
  bias = NULL,
  stride = 1,
  padding = 0,
  output_padding = 0,
  groups = 1,
  dilation = 1,
  output_size = NULL
)

conv_transpose2d_gradfix(
  input,
  weight,
  bias = NULL,
  stride = 1,
  padding = 0,
  output_padding = 0,
  groups = 1,
  dilation = 1,
  output_size = NULL
)

conv_transpose3d_gradfix(
  input,
  weight,
  bias = NULL,
  stride = 1,
  padding = 0,
  output_padding = 0,
  groups = 1,
  dilation = 1,
  output_size = NULL
)
}
\arguments{
\item{input}{Shape (batch, channels, spatial axes). The batch axis may be left out.}
\item{weight}{Shape (channels, output channels / groups, kernel axes).}
\item{bias}{One value for each output channel, or \code{NULL}.}
\item{stride}{The step of the kernel. One number, or one for each spatial axis.}
\item{padding}{Pixels dropped from the edges of the output. One number, or a list with one number or one
(before, after) pair for each spatial axis. \code{"valid"} drops none. \code{"same"},
\code{"same_upper"} and \code{"same_lower"} give size times stride. The first two drop an
odd pixel after, the last before.}
\item{output_padding}{Pixels added to the end of each output axis. It must be less than the stride or the
dilation.}
\item{groups}{The number of independent blocks of channels.}
\item{dilation}{The step between the kernel's elements. One number, or one for each spatial axis.}
\item{output_size}{The spatial sizes of the output, in place of \code{output_padding}.}
}
\value{
A tensor of shape (batch, output channels, spatial axes).
}
\references{
Dumoulin and Visin (2018). A guide to convolution arithmetic for deep learning.
arXiv:1603.07285.
}
\seealso{
\code{\link{conv2d_gradfix}}, \code{\link{conv2d_input_gradfix}},
\code{\link{conv2d_weight_gradfix}}, \code{\link{autograd_grad_gradfix}}, and
\link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  input <- torch::torch_randn(2, 3, 3, 4, requires_grad = TRUE)
  weight <- torch::torch_randn(3, 2, 3, 3, requires_grad = TRUE)
  bias <- torch::torch_randn(2, requires_grad = TRUE)
  y <- conv_transpose2d_gradfix(
    input = input,
    weight = weight,
    bias = bias,
    stride = 2,
    padding = 1,
    output_padding = 1
  )
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), input, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", input$grad$norm()$item(), "\\n")
}
}

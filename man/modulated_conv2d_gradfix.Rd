% Generated from spec/ by `python -m opgen`. Do not edit.
\name{modulated_conv2d_gradfix}
\alias{modulated_conv2d_gradfix}
\title{Convolution with a style for each sample}
\description{
The layer of StyleGAN2 and StyleGAN3, with derivatives of any order. For each sample, the
weight's input channels are multiplied by the styles. To demodulate, each output channel's
weights are then divided by the square root of their sum of squares plus 1e-8. No weight
is built for each sample, but training saves three images: \code{x}, \code{x} scaled, and
the convolution's result. The result has the dtype of \code{x}, or autocast's, and the
other tensors may have any floating-point dtype. In float16, no step on the way is larger
than \code{x} or than the convolution with the finished weight.
}
\usage{
modulated_conv2d_gradfix(
  x,
  weight,
  styles,
  noise = NULL,
  up = 1,
  down = 1,
  padding = 0,
  resample_filter = NULL,
  demodulate = TRUE,
  flip_weight = TRUE,
  input_gain = NULL
)
}
\arguments{
\item{x}{Shape (batch, channels, height, width).}
\item{weight}{Shape (output channels, channels, height, width).}
\item{styles}{Shape (batch, channels).}
\item{noise}{Added to the result. Any shape that broadcasts to the result's, usually (height, width) or
(batch, 1, height, width).}
\item{up}{The upsampling factor. One number, or (x, y).}
\item{down}{The downsampling factor. One number, or (x, y).}
\item{padding}{Zeros added around the upsampled image. One number, (x, y), or (left, right, top, bottom).
A negative number crops.}
\item{resample_filter}{The low-pass filter for \code{up} and \code{down}, as \code{conv2d_resample} takes it.}
\item{demodulate}{If \code{TRUE}, normalise the scaled weight.}
\item{flip_weight}{If \code{TRUE}, correlate with \code{weight}, as \code{conv2d} does. If \code{FALSE},
convolve.}
\item{input_gain}{A factor on \code{x} that demodulation does not undo. Any shape that broadcasts to (batch,
channels).}
}
\value{
A tensor of shape (batch, output channels, new height, new width).
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 3, 3, 4, requires_grad = TRUE)
  weight <- torch::torch_randn(2, 3, 3, 3, requires_grad = TRUE)
  styles <- torch::torch_randn(2, 3, requires_grad = TRUE)
  noise <- torch::torch_randn(2, 1, 3, 4, requires_grad = TRUE)
  y <- modulated_conv2d_gradfix(x = x, weight = weight, styles = styles, noise = noise, padding = 1)
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
}
}

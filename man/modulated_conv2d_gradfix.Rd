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
other tensors may have any floating-point dtype. In float16, no intermediate value is
larger than \code{x} or than the convolution with the finished weight.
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
\item{up}{The upsampling factor. One number, or (width, height).}
\item{down}{The downsampling factor. One number, or (width, height).}
\item{padding}{Zeros added around the upsampled image. One number, (width, height), or (left, right, top,
bottom). A negative number crops.}
\item{resample_filter}{The low-pass filter for \code{up} and \code{down}, as
\code{\link{conv2d_resample_gradfix}} takes it.}
\item{demodulate}{If \code{TRUE}, normalise the scaled weight.}
\item{flip_weight}{If \code{TRUE}, correlate with \code{weight}, as \code{\link{conv2d_gradfix}} does. If
\code{FALSE}, convolve.}
\item{input_gain}{A factor on \code{x} that demodulation does not undo. Any shape that broadcasts to (batch,
channels).}
}
\value{
A tensor of shape (batch, output channels, new height, new width).
}
\references{
Karras, Laine, Aittala, Hellsten, Lehtinen and Aila (2020). Analyzing and Improving the
Image Quality of StyleGAN. CVPR.

Karras, Aittala, Laine, Härkönen, Hellsten, Lehtinen and Aila (2021). Alias-Free
Generative Adversarial Networks. NeurIPS.
}
\seealso{
\code{\link{bias_act_gradfix}}, \code{\link{conv2d_gradfix}},
\code{\link{conv2d_resample_gradfix}}, \code{\link{autograd_grad_gradfix}}, and
\link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 3, 3, 4, requires_grad = TRUE)
  weight <- torch::torch_randn(2, 3, 3, 3, requires_grad = TRUE)
  styles <- torch::torch_randn(2, 3, requires_grad = TRUE)
  noise <- torch::torch_randn(2, 1, 3, 4, requires_grad = TRUE)
  y <- modulated_conv2d_gradfix(x = x, weight = weight, styles = styles, noise = noise, padding = 1)
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", x$grad$norm()$item(), "\\n")
}
}

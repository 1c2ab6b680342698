% Generated from spec/ by `python -m opgen`. Do not edit.
\name{upfirdn2d_gradfix}
\alias{upfirdn2d_gradfix}
\title{Upsample, pad, filter and downsample an image}
\description{
StyleGAN's \code{upfirdn2d}, with derivatives of any order through the image and the
filter. Each channel gets zeros between its pixels, is padded, is convolved with the
filter where that fits, and loses all but every \code{down}-th pixel. A fixed filter is
all that is saved. Half precision is summed in float32. The result has the dtype and
layout of \code{x}, under autocast too.
}
\usage{
upfirdn2d_gradfix(
  x,
  f,
  up = 1,
  down = 1,
  padding = 0,
  flip_filter = FALSE,
  gain = 1
)
}
\arguments{
\item{x}{Shape (batch, channels, height, width).}
\item{f}{The filter. Shape (height, width), or (taps) for one that runs along both axes in turn.
\code{NULL} is a single tap of 1.}
\item{up}{The upsampling factor. One number, or (x, y).}
\item{down}{The downsampling factor. One number, or (x, y).}
\item{padding}{Zeros added around the upsampled image. One number, (x, y), or (left, right, top, bottom).
A negative number crops.}
\item{flip_filter}{If \code{TRUE}, correlate with the filter instead of convolving.}
\item{gain}{A factor on the result.}
}
\value{
A tensor of shape (batch, channels, new height, new width).
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 2, 4, 5, requires_grad = TRUE)
  f <- torch::torch_randn(4, 4, requires_grad = TRUE)
  y <- upfirdn2d_gradfix(x = x, f = f, up = 2, padding = c(2, 1, 2, 1))
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
}
}

% Generated from spec/ by `python -m opgen`. Do not edit.
\name{conv2d_resample_gradfix}
\alias{conv2d_resample_gradfix}
\title{Convolution with upsampling or downsampling}
\description{
StyleGAN's \code{conv2d_resample}, with derivatives of any order. It upsamples as
\code{\link{upsample2d_gradfix}} does, pads, convolves, and downsamples as
\code{\link{downsample2d_gradfix}} does. The image is padded only once, so nothing is cut
off between the steps.
}
\usage{
conv2d_resample_gradfix(
  x,
  w,
  f = NULL,
  up = 1,
  down = 1,
  padding = 0,
  groups = 1,
  flip_weight = TRUE,
  flip_filter = FALSE
)
}
\arguments{
\item{x}{Shape (batch, channels, height, width).}
\item{w}{Shape (output channels, channels / groups, height, width).}
\item{f}{The low-pass filter, as \code{\link{setup_filter_gradfix}} gives it. \code{NULL} means no
filtering. It is not used if \code{up} and \code{down} are 1.}
\item{up}{The upsampling factor. One number, or (width, height).}
\item{down}{The downsampling factor. One number, or (width, height).}
\item{padding}{Zeros added around the upsampled image. One number, (width, height), or (left, right, top,
bottom). A negative number crops.}
\item{groups}{The number of independent blocks of channels.}
\item{flip_weight}{If \code{TRUE}, correlate with \code{w}, as \code{\link{conv2d_gradfix}} does. If
\code{FALSE}, convolve.}
\item{flip_filter}{If \code{TRUE}, correlate with the filter instead of convolving.}
}
\value{
A tensor of shape (batch, output channels, new height, new width).
}
\references{
Karras, Laine, Aittala, Hellsten, Lehtinen and Aila (2020). Analyzing and Improving the
Image Quality of StyleGAN. CVPR.
}
\seealso{
\code{\link{bias_act_gradfix}}, \code{\link{conv2d_gradfix}},
\code{\link{upsample2d_gradfix}}, \code{\link{downsample2d_gradfix}},
\code{\link{setup_filter_gradfix}}, \code{\link{modulated_conv2d_gradfix}},
\code{\link{autograd_grad_gradfix}}, and \link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 2, 3, 4, requires_grad = TRUE)
  w <- torch::torch_randn(3, 2, 3, 3, requires_grad = TRUE)
  f <- torch::torch_randn(4, 4, requires_grad = TRUE)
  y <- conv2d_resample_gradfix(x = x, w = w, f = f, up = 2, padding = 1, flip_weight = FALSE)
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", x$grad$norm()$item(), "\\n")
}
}

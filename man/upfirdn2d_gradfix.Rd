% Generated from spec/ by `python -m opgen`. Do not edit.
\name{upfirdn2d_gradfix}
\alias{upfirdn2d_gradfix}
\title{Upsample, pad, filter and downsample an image}
\description{
StyleGAN's \code{upfirdn2d}, with derivatives of any order through the image and the
filter. It puts \code{up} - 1 zeros after each pixel, pads the image, convolves each
channel with the filter, and keeps every \code{down}-th pixel. The image is saved for the
backward pass only if the filter needs a gradient. Half precision is summed in float32.
The result has the dtype and layout of \code{x}, under autocast too.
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
\code{NULL} means no filtering.}
\item{up}{The upsampling factor. One number, or (width, height).}
\item{down}{The downsampling factor. One number, or (width, height).}
\item{padding}{Zeros added around the upsampled image. One number, (width, height), or (left, right, top,
bottom). A negative number crops.}
\item{flip_filter}{If \code{TRUE}, correlate with the filter instead of convolving.}
\item{gain}{A factor on the result.}
}
\value{
A tensor of shape (batch, channels, new height, new width).
}
\references{
Karras, Laine, Aittala, Hellsten, Lehtinen and Aila (2020). Analyzing and Improving the
Image Quality of StyleGAN. CVPR.
}
\seealso{
\code{\link{conv2d_gradfix}}, \code{\link{filtered_lrelu_gradfix}},
\code{\link{filter2d_gradfix}}, \code{\link{upsample2d_gradfix}},
\code{\link{downsample2d_gradfix}}, \code{\link{setup_filter_gradfix}},
\code{\link{lowpass_filter_gradfix}}, \code{\link{autograd_grad_gradfix}}, and
\link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 2, 4, 5, requires_grad = TRUE)
  f <- torch::torch_randn(4, 4, requires_grad = TRUE)
  y <- upfirdn2d_gradfix(x = x, f = f, up = 2, padding = c(2, 1, 2, 1))
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", x$grad$norm()$item(), "\\n")
}
}

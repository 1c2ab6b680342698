% Generated from spec/ by `python -m opgen`. Do not edit.
\name{filtered_lrelu_gradfix}
\alias{filtered_lrelu_gradfix}
\title{A leaky ReLU on an upsampled image}
\description{
StyleGAN3's \code{filtered_lrelu}, with derivatives of any order through the image, the
bias and the filters. It adds the bias, upsamples as \code{\link{upfirdn2d_gradfix}} does
with a gain of \code{up} squared, applies a leaky ReLU, the gain and the clamp, and
downsamples. With fixed filters it saves two bits for each upsampled pixel, and no image.
Half precision is summed in float32. The result has the dtype and layout of \code{x},
under autocast too.
}
\usage{
filtered_lrelu_gradfix(
  x,
  fu = NULL,
  fd = NULL,
  b = NULL,
  up = 1,
  down = 1,
  padding = 0,
  gain = 2^0.5,
  slope = 0.2,
  clamp = NULL,
  flip_filter = FALSE
)
}
\arguments{
\item{x}{Shape (batch, channels, height, width).}
\item{fu}{The upsampling filter, as \code{\link{upfirdn2d_gradfix}} takes it.}
\item{fd}{The downsampling filter, in the same way.}
\item{b}{One value for each channel, or \code{NULL}.}
\item{up}{The upsampling factor. One number, or (width, height).}
\item{down}{The downsampling factor. One number, or (width, height).}
\item{padding}{Zeros added around the upsampled image. One number, (width, height), or (left, right, top,
bottom). A negative number crops.}
\item{gain}{A positive factor on the leaky ReLU.}
\item{slope}{The slope below zero. It must not be negative.}
\item{clamp}{The largest magnitude before downsampling, or \code{NULL} for no limit.}
\item{flip_filter}{If \code{TRUE}, correlate with the filters instead of convolving.}
}
\value{
A tensor of shape (batch, channels, new height, new width).
}
\references{
Karras, Aittala, Laine, Härkönen, Hellsten, Lehtinen and Aila (2021). Alias-Free
Generative Adversarial Networks. NeurIPS.
}
\seealso{
\code{\link{upfirdn2d_gradfix}}, \code{\link{lowpass_filter_gradfix}},
\code{\link{autograd_grad_gradfix}}, and \link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 2, 3, 4, requires_grad = TRUE)
  fu <- torch::torch_randn(4, requires_grad = TRUE)
  fd <- torch::torch_randn(4, requires_grad = TRUE)
  b <- torch::torch_randn(2, requires_grad = TRUE)
  y <- filtered_lrelu_gradfix(
    x = x,
    fu = fu,
    fd = fd,
    b = b,
    up = 2,
    down = 2,
    padding = c(3, 2, 3, 2),
    gain = 0.25,
    clamp = 0.6
  )
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", x$grad$norm()$item(), "\\n")
}
}

% Generated from spec/ by `python -m opgen`. Do not edit.
\name{filter2d_gradfix}
\alias{filter2d_gradfix}
\title{Filter an image and keep its size}
\description{
Calls \code{\link{upfirdn2d_gradfix}} with the padding that keeps the size.
}
\usage{
filter2d_gradfix(
  x,
  f,
  padding = 0,
  flip_filter = FALSE,
  gain = 1
)
}
\arguments{
\item{x}{Shape (batch, channels, height, width).}
\item{f}{The filter. Shape (height, width), or (taps) for one that runs along both axes in turn.
\code{NULL} means no filtering.}
\item{padding}{Further padding, as \code{\link{upfirdn2d_gradfix}} takes it.}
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
\code{\link{upfirdn2d_gradfix}}, \code{\link{upsample2d_gradfix}},
\code{\link{downsample2d_gradfix}}, \code{\link{setup_filter_gradfix}},
\code{\link{autograd_grad_gradfix}}, and \link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 2, 4, 5, requires_grad = TRUE)
  f <- torch::torch_randn(4, 3, requires_grad = TRUE)
  y <- filter2d_gradfix(x = x, f = f)
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", x$grad$norm()$item(), "\\n")
}
}

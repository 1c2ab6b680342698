% Generated from spec/ by `python -m opgen`. Do not edit.
\name{filter2d_gradfix}
\alias{filter2d_gradfix}
\title{Filter an image and keep its size}
\description{
Calls \code{upfirdn2d} with the padding that keeps the size.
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
\code{NULL} is a single tap of 1.}
\item{padding}{Further padding, as \code{upfirdn2d} takes it.}
\item{flip_filter}{If \code{TRUE}, correlate with the filter instead of convolving.}
\item{gain}{A factor on the result.}
}
\value{
A tensor of shape (batch, channels, new height, new width).
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 2, 4, 5, requires_grad = TRUE)
  f <- torch::torch_randn(4, 3, requires_grad = TRUE)
  y <- filter2d_gradfix(x = x, f = f)
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
}
}

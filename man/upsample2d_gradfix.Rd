% Generated from spec/ by `python -m opgen`. Do not edit.
\name{upsample2d_gradfix}
\alias{upsample2d_gradfix}
\title{Upsample an image with a filter}
\description{
Calls \code{upfirdn2d} with the padding that multiplies the size by \code{up}, and the
gain that makes up for the inserted zeros.
}
\usage{
upsample2d_gradfix(
  x,
  f,
  up = 2,
  padding = 0,
  flip_filter = FALSE,
  gain = 1
)
}
\arguments{
\item{x}{Shape (batch, channels, height, width).}
\item{f}{The filter. Shape (height, width), or (taps) for one that runs along both axes in turn.
\code{NULL} is a single tap of 1.}
\item{up}{The factor. One number, or (x, y).}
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
  f <- torch::torch_randn(4, 4, requires_grad = TRUE)
  y <- upsample2d_gradfix(x = x, f = f)
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
}
}

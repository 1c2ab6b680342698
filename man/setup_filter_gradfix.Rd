% Generated from spec/ by `python -m opgen`. Do not edit.
\name{setup_filter_gradfix}
\alias{setup_filter_gradfix}
\title{Prepare a filter for resampling}
\description{
Turns some taps into a filter for \code{upfirdn2d} and its relatives. A floating-point
tensor keeps its dtype and its gradients. Anything else becomes float32.
}
\usage{
setup_filter_gradfix(
  f,
  device = NULL,
  normalize = TRUE,
  flip_filter = FALSE,
  gain = 1,
  separable = NULL
)
}
\arguments{
\item{f}{A number, a vector or a matrix of taps, as a tensor or not. \code{NULL} means 1.}
\item{device}{Where the result goes. \code{NULL} leaves a tensor where it is, and means the CPU
otherwise.}
\item{normalize}{If \code{TRUE}, scale the taps to a sum of 1.}
\item{flip_filter}{If \code{TRUE}, reverse the taps.}
\item{gain}{A factor on every image that is filtered.}
\item{separable}{If \code{TRUE}, a vector stays one. If \code{FALSE}, it becomes its outer product with
itself. \code{NULL} keeps a vector of 8 or more taps.}
}
\value{
A tensor of shape (taps) or (height, width).
}
\examples{
if (torch::torch_is_installed()) {
  f <- torch::torch_randn(4, requires_grad = TRUE)
  y <- setup_filter_gradfix(f = f)
  slope <- autograd_grad_gradfix(y$square()$sum(), f, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
}
}

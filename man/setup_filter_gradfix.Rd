% Generated from spec/ by `python -m opgen`. Do not edit.
\name{setup_filter_gradfix}
\alias{setup_filter_gradfix}
\title{Prepare a filter for resampling}
\description{
Turns some weights, or taps, into a filter for \code{\link{upfirdn2d_gradfix}} and its
relatives. A floating-point tensor keeps its dtype and its gradients. Anything else
becomes float32.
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
\references{
Karras, Laine, Aittala, Hellsten, Lehtinen and Aila (2020). Analyzing and Improving the
Image Quality of StyleGAN. CVPR.
}
\seealso{
\code{\link{upfirdn2d_gradfix}}, \code{\link{filter2d_gradfix}},
\code{\link{upsample2d_gradfix}}, \code{\link{downsample2d_gradfix}},
\code{\link{conv2d_resample_gradfix}}, \code{\link{autograd_grad_gradfix}}, and
\link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  f <- torch::torch_randn(4, requires_grad = TRUE)
  y <- setup_filter_gradfix(f = f)
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), f, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", f$grad$norm()$item(), "\\n")
}
}

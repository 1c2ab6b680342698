% Generated from spec/ by `python -m opgen`. Do not edit.
\name{bias_act_gradfix}
\alias{bias_act_gradfix}
\title{Add a bias, then apply an activation, a gain and a clamp}
\description{
StyleGAN's \code{bias_act}, with derivatives of any order. It usually follows
\code{\link{modulated_conv2d_gradfix}} or \code{\link{conv2d_resample_gradfix}}. As with
torch's own \code{relu}, editing the result in place can make the backward pass raise an
error, unless \code{act} is \code{"linear"}. A value that lies exactly on the clamp has a
gradient of zero. The result has the dtype of \code{x}, under autocast too.
}
\usage{
bias_act_gradfix(
  x,
  b = NULL,
  dim = 2,
  act = c("linear", "relu", "lrelu", "tanh", "sigmoid", "elu", "selu", "softplus",
          "swish"),
  alpha = NULL,
  gain = NULL,
  clamp = NULL
)
}
\arguments{
\item{x}{A tensor of any shape.}
\item{b}{One value for each position along \code{dim}, or \code{NULL}.}
\item{dim}{The axis of \code{x} that \code{b} runs along.}
\item{act}{The activation. One of \code{"linear"}, \code{"relu"}, \code{"lrelu"}, \code{"tanh"},
\code{"sigmoid"}, \code{"elu"}, \code{"selu"}, \code{"softplus"}, \code{"swish"}.}
\item{alpha}{The slope of \code{"lrelu"} below zero. \code{NULL} means 0.2. The others ignore it.}
\item{gain}{A factor on the activation. \code{NULL} means the square root of 2 for \code{"relu"},
\code{"lrelu"} and \code{"swish"}, and 1 for the others.}
\item{clamp}{The largest magnitude of the result, or \code{NULL} for no limit.}
}
\value{
A tensor of the shape, dtype and layout of \code{x}.
}
\references{
Karras, Laine, Aittala, Hellsten, Lehtinen and Aila (2020). Analyzing and Improving the
Image Quality of StyleGAN. CVPR.
}
\seealso{
\code{\link{modulated_conv2d_gradfix}}, \code{\link{conv2d_resample_gradfix}},
\code{\link{autograd_grad_gradfix}}, and \link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 3, 4, 5, requires_grad = TRUE)
  b <- torch::torch_randn(3, requires_grad = TRUE)
  y <- bias_act_gradfix(x = x, b = b, act = "lrelu", clamp = 2)
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", x$grad$norm()$item(), "\\n")
}
}

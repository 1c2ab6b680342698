\name{styleganfix-package}
\alias{styleganfix-package}
\alias{styleganfix}
\docType{package}
\title{Convolutions, sampling and StyleGAN's ops with gradients of any order}
\description{
Use \code{\link{conv2d_gradfix}}, \code{\link{conv_transpose2d_gradfix}} and
\code{\link{grid_sample_gradfix}} in place of torch's functions wherever a loss contains a
gradient, or switch a model over with \code{\link{convert_gradfix}}. StyleGAN's other ops are
\code{\link{bias_act_gradfix}}, \code{\link{upfirdn2d_gradfix}} and
\code{\link{filtered_lrelu_gradfix}}. On a GPU, take gradients with
\code{\link{autograd_grad_gradfix}}.
}
\section{Switches}{
\describe{
\item{\code{options(styleganfix.enabled = FALSE)}}{Convolutions and the sampler run as stock
ops, with stock's derivatives.}
\item{\env{STYLEGANFIX_KERNELS}}{\code{portable} always takes our graph nodes and the plain
kernels. The default is \code{auto}.}
\item{\env{STYLEGAN_GRADFIX_ENABLED}}{\code{0} does the same, where the option is not set.}
\item{\env{STYLEGAN_WEIGHT_GRADIENTS_DISABLED}}{\code{1} acts as
\code{\link{with_no_weight_gradients}} around everything.}
}
}
\section{Errors}{
A bad argument signals a condition of class \code{styleganfix_error}.
}
\keyword{package}

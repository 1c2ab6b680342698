\name{styleganfix-package}
\alias{styleganfix-package}
\alias{styleganfix}
\docType{package}
\title{Convolutions and grid sampling with fast gradients of any order}
\description{
Use \code{\link{conv2d_gradfix}}, \code{\link{conv_transpose2d_gradfix}} and
\code{\link{grid_sample_gradfix}} in place of torch's functions wherever a loss contains a
gradient, or switch a model over with \code{\link{convert_gradfix}}.
}
\section{Switches}{
\describe{
\item{\code{options(styleganfix.enabled = FALSE)}}{Convolutions and the sampler run as stock
ops, with stock's derivatives.}
\item{\env{STYLEGAN_GRADFIX_ENABLED}}{\code{0} does the same, where the option is not set.}
\item{\env{STYLEGAN_WEIGHT_GRADIENTS_DISABLED}}{\code{1} acts as
\code{\link{with_no_weight_gradients}} around everything.}
}
}
\section{Errors}{
A bad argument signals a condition of class \code{styleganfix_error}.
}
\keyword{package}

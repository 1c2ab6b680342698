% Generated from spec/ by `python -m opgen`. Do not edit.
\name{spline_coefficients_gradfix}
\alias{spline_coefficients_gradfix}
\title{Make a B-spline pass through an image's pixels}
\description{
With \code{mode = "bspline"}, \code{\link{grid_sample_gradfix}} takes its input as a
spline's coefficients, and so blurs an image. This gives the coefficients whose spline
passes through every pixel. Give both functions the same \code{padding_mode} and
\code{align_corners}. With \code{"reflection"}, the result is that of SciPy's
\code{spline_filter}, in its mode \code{"mirror"} if the corners are aligned and
\code{"reflect"} if not. \code{"border"} gives that of its mode \code{"nearest"}. The
padding bends the spline near each edge. So for a loss on curvature, leave a margin of one
control point: sample no farther out than the second pixel from each edge. That is enough
for learned coefficients. In those that this function gives, some of the bend reaches
further in, and it shrinks 3.7 times with each pixel. A value that is not finite spoils
the coefficients within 15 pixels of it, or 31 in float64.
}
\usage{
spline_coefficients_gradfix(
  x,
  padding_mode = c("zeros", "border", "reflection"),
  align_corners = FALSE
)
}
\arguments{
\item{x}{Shape (batch, channels, spatial axes), with any number of spatial axes.}
\item{padding_mode}{What \code{\link{grid_sample_gradfix}} will find outside the coefficients. One of
\code{"zeros"}, \code{"border"}, \code{"reflection"}.}
\item{align_corners}{As in \code{\link{grid_sample_gradfix}}. It matters only for \code{"reflection"}.}
}
\value{
A tensor of the same shape and dtype.
}
\references{
Unser (1999). Splines: A Perfect Fit for Signal and Image Processing. IEEE Signal
Processing Magazine, 16(6), 22-38.
}
\seealso{
\code{\link{grid_sample_gradfix}}, \code{\link{autograd_grad_gradfix}}, and
\link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 2, 4, 5, requires_grad = TRUE)
  y <- spline_coefficients_gradfix(x = x)
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", x$grad$norm()$item(), "\\n")
}
}

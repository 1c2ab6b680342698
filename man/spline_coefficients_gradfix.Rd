% Generated from spec/ by `python -m opgen`. Do not edit.
\name{spline_coefficients_gradfix}
\alias{spline_coefficients_gradfix}
\title{Make the B-spline sampler pass through an image's pixels}
\description{
With \code{mode = "bspline"}, \code{grid_sample} takes its input as a spline's
coefficients, and so blurs an image. This gives the coefficients whose spline passes
through every pixel. Give both functions the same \code{padding_mode} and
\code{align_corners}. With \code{"reflection"}, the result is that of SciPy's
\code{spline_filter}, in its mode \code{"mirror"} if the corners are aligned and
\code{"reflect"} if not. \code{"border"} gives that of its mode \code{"nearest"}. The
padding bends the spline near each edge. So for a loss on curvature, leave a margin of one
control point: sample no farther out than the second pixel from each edge. Learned
coefficients need no more. In those that this function gives, the bend fades by 3.7 times
with each further pixel. A value that is not finite spoils the coefficients within 15
pixels of it, or 31 in float64.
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
\item{padding_mode}{What the sampler will find outside the coefficients. One of \code{"zeros"},
\code{"border"}, \code{"reflection"}.}
\item{align_corners}{As the sampler's. It matters only for \code{"reflection"}.}
}
\value{
A tensor of the same shape and dtype.
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(2, 2, 4, 5, requires_grad = TRUE)
  y <- spline_coefficients_gradfix(x = x)
  slope <- autograd_grad_gradfix(y$square()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
}
}

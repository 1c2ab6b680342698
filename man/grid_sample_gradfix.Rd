% Generated from spec/ by `python -m opgen`. Do not edit.
\name{grid_sample_gradfix}
\alias{grid_sample_gradfix}
\title{Sample an image at grid points, with gradients of any order}
\description{
Gives the result of torch's own \code{grid_sample}, with derivatives of any order through
the image, the grid and both. On a pixel edge they are one-sided, as torch's are. A
coordinate that is not finite gives NaN wherever torch's own does, and harms no other
point. A half-precision image is sampled in float32 and may have a float32 grid.
}
\usage{
grid_sample_gradfix(
  input,
  grid,
  mode = c("bilinear", "nearest", "bicubic", "bspline"),
  padding_mode = c("zeros", "border", "reflection"),
  align_corners = FALSE
)
}
\arguments{
\item{input}{Shape (batch, channels, height, width) or (batch, channels, depth, height, width).}
\item{grid}{Shape (batch, height, width, 2) or (batch, depth, height, width, 3), in the sizes of the
output. Each point is (x, y) or (x, y, z), with -1 and 1 at the edges of the image and x
along its width.}
\item{mode}{How to interpolate, in 2-D or 3-D. \code{"bspline"} is the uniform cubic B-spline with the
image as its coefficients. It has a continuous second derivative, so it suits curvature
and PDE losses. It smooths the image: \code{\link{spline_coefficients_gradfix}} makes it
pass through the pixels. The padding bends it in the outermost pixel, so leave a margin of
one control point at each edge. One of \code{"bilinear"}, \code{"nearest"},
\code{"bicubic"}, \code{"bspline"}.}
\item{padding_mode}{What lies outside the image. One of \code{"zeros"}, \code{"border"}, \code{"reflection"}.}
\item{align_corners}{If \code{TRUE}, -1 and 1 are the centres of the corner pixels. Otherwise they are their
outer edges.}
}
\value{
A tensor of shape (batch, channels, spatial axes of the grid).
}
\references{
Jaderberg, Simonyan, Zisserman and Kavukcuoglu (2015). Spatial Transformer Networks.
NeurIPS.

Unser (1999). Splines: A Perfect Fit for Signal and Image Processing. IEEE Signal
Processing Magazine, 16(6), 22-38.
}
\seealso{
\code{\link{spline_coefficients_gradfix}}, \code{\link{autograd_grad_gradfix}}, and
\link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  input <- torch::torch_randn(2, 3, 4, 5, requires_grad = TRUE)
  grid <- torch::torch_randn(2, 3, 4, 2, requires_grad = TRUE)
  y <- grid_sample_gradfix(input = input, grid = grid)
  cat("Shape of the result:", dim(y), "\\n")

  # A penalty on the gradient, and that penalty's own gradient.
  slope <- autograd_grad_gradfix(y$square()$sum(), input, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  cat("Norm of the penalty's gradient:", input$grad$norm()$item(), "\\n")
}
}

\name{nn_grid_sample_gradfix}
\alias{nn_grid_sample_gradfix}
\title{Grid sampling as a layer}
\description{
A module without parameters that calls \code{\link{grid_sample_gradfix}}.
}
\usage{
nn_grid_sample_gradfix(
  mode = "bilinear", padding_mode = "zeros", align_corners = FALSE
)
}
\arguments{
\item{mode, padding_mode, align_corners}{As in \code{\link{grid_sample_gradfix}}.}
}
\value{
A module that takes an image and a grid.
}
\references{
Jaderberg, Simonyan, Zisserman and Kavukcuoglu (2015). Spatial Transformer Networks. NeurIPS.
}
\seealso{
\code{\link{grid_sample_gradfix}}, \code{\link{spline_coefficients_gradfix}}
}
\examples{
if (torch::torch_is_installed()) {
  layer <- nn_grid_sample_gradfix("bicubic")
  dim(layer(torch::torch_randn(1, 3, 8, 8), torch::torch_rand(1, 5, 5, 2)))
}
}

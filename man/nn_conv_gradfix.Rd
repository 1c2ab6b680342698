\name{nn_conv_gradfix}
\alias{nn_conv1d_gradfix}
\alias{nn_conv2d_gradfix}
\alias{nn_conv3d_gradfix}
\alias{nn_conv_transpose1d_gradfix}
\alias{nn_conv_transpose2d_gradfix}
\alias{nn_conv_transpose3d_gradfix}
\title{Convolution layers with gradients of any order}
\description{
These layers take the arguments of \code{torch::nn_conv2d()} and its relatives, initialise as
they do, and load their state dicts.
}
\usage{
nn_conv1d_gradfix(
  in_channels, out_channels, kernel_size, stride = 1, padding = 0,
  dilation = 1, groups = 1, bias = TRUE, padding_mode = "zeros"
)

nn_conv2d_gradfix(
  in_channels, out_channels, kernel_size, stride = 1, padding = 0,
  dilation = 1, groups = 1, bias = TRUE, padding_mode = "zeros"
)

nn_conv3d_gradfix(
  in_channels, out_channels, kernel_size, stride = 1, padding = 0,
  dilation = 1, groups = 1, bias = TRUE, padding_mode = "zeros"
)

nn_conv_transpose1d_gradfix(
  in_channels, out_channels, kernel_size, stride = 1, padding = 0,
  output_padding = 0, groups = 1, bias = TRUE, dilation = 1,
  padding_mode = "zeros"
)

nn_conv_transpose2d_gradfix(
  in_channels, out_channels, kernel_size, stride = 1, padding = 0,
  output_padding = 0, groups = 1, bias = TRUE, dilation = 1,
  padding_mode = "zeros"
)

nn_conv_transpose3d_gradfix(
  in_channels, out_channels, kernel_size, stride = 1, padding = 0,
  output_padding = 0, groups = 1, bias = TRUE, dilation = 1,
  padding_mode = "zeros"
)
}
\arguments{
\item{in_channels, out_channels}{The channels of the input and of the output.}
\item{kernel_size}{One number, or one for each spatial axis.}
\item{stride, padding, output_padding, dilation, groups}{As in \code{\link{conv2d_gradfix}} and
\code{\link{conv_transpose2d_gradfix}}.}
\item{bias}{Whether the layer learns a bias.}
\item{padding_mode}{\code{"zeros"}, \code{"reflect"}, \code{"replicate"} or \code{"circular"}.
Transposed layers take only the first.}
}
\value{
A module. A transposed one takes \code{output_size} as an optional second argument.
}
\references{
Dumoulin and Visin (2018). A guide to convolution arithmetic for deep learning. arXiv:1603.07285.
}
\seealso{
\code{\link{convert_gradfix}} puts these layers into an existing model.
}
\examples{
if (torch::torch_is_installed()) {
  up <- nn_conv_transpose2d_gradfix(3, 4, 3, stride = 2)
  dim(up(torch::torch_randn(1, 3, 8, 8), output_size = c(18, 18)))
}
}

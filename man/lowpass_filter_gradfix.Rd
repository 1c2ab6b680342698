% Generated from spec/ by `python -m opgen`. Do not edit.
\name{lowpass_filter_gradfix}
\alias{lowpass_filter_gradfix}
\title{Design a low-pass filter}
\description{
StyleGAN3's filters, for \code{\link{filtered_lrelu_gradfix}} and
\code{\link{upfirdn2d_gradfix}}. The taps sum to 1. The three frequencies share one unit,
such as cycles per image.
}
\usage{
lowpass_filter_gradfix(
  taps,
  cutoff,
  width,
  rate,
  radial = FALSE
)
}
\arguments{
\item{taps}{The length of the filter. One tap leaves an image as it is.}
\item{cutoff}{The frequency in the middle of the transition. At most half of \code{rate}.}
\item{width}{The width of the transition from passing to stopping.}
\item{rate}{The sampling rate of the image that is filtered.}
\item{radial}{If \code{TRUE}, treat all directions alike. If \code{FALSE}, give a separable filter.}
}
\value{
A float32 tensor of shape (taps), or (taps, taps) if \code{radial}.
}
\references{
Karras, Aittala, Laine, Härkönen, Hellsten, Lehtinen and Aila (2021). Alias-Free
Generative Adversarial Networks. NeurIPS.
}
\seealso{
\code{\link{filtered_lrelu_gradfix}}, \code{\link{upfirdn2d_gradfix}},
\code{\link{autograd_grad_gradfix}}, and \link{styleganfix} for an overview.
}
\examples{
if (torch::torch_is_installed()) {
  lowpass_filter_gradfix(taps = 12, cutoff = 2, width = 12, rate = 32)
}
}

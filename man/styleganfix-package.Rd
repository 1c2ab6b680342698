\name{styleganfix-package}
\alias{styleganfix-package}
\alias{styleganfix}
\docType{package}
\title{Convolutions, sampling and StyleGAN's ops with gradients of any order}
\description{
Some losses contain a gradient, such as the penalty that keeps a GAN's discriminator smooth. Training
on one differentiates every layer twice. This package has convolutions, a \code{grid_sample} and the
image ops of the StyleGAN networks that can be differentiated any number of times. Nothing needs to
be compiled.
}
\section{Where to start}{
\tabular{ll}{
To put a gradient in a loss \tab \code{\link{autograd_grad_gradfix}} \cr
To switch a model over \tab \code{\link{convert_gradfix}} \cr
Convolutions \tab \code{\link{conv2d_gradfix}}, \code{\link{conv_transpose2d_gradfix}},
  \code{\link{nn_conv2d_gradfix}} \cr
Reading an image at given points \tab \code{\link{grid_sample_gradfix}},
  \code{\link{spline_coefficients_gradfix}} \cr
StyleGAN's ops \tab \code{\link{bias_act_gradfix}}, \code{\link{upfirdn2d_gradfix}},
  \code{\link{filtered_lrelu_gradfix}} \cr
StyleGAN's layers \tab \code{\link{modulated_conv2d_gradfix}},
  \code{\link{conv2d_resample_gradfix}} \cr
Pictures from a trained StyleGAN \tab \code{\link{load_generator_gradfix}} \cr
To test this machine \tab \code{\link{styleganfix_check}}
}
}
\section{Height first, or width first}{
\code{padding = c(2, 0)} pads the height in a convolution, as in torch. It pads the width in
\code{upfirdn2d_gradfix()} and StyleGAN's other ops and layers, as in StyleGAN. Their \code{up} and
\code{down} have the width first too.
}
\section{Turning the package off}{
With \code{options(styleganfix.enabled = FALSE)}, the functions run as torch's own ops, with torch's
derivatives and their limits. A second derivative through a bilinear \code{grid_sample_gradfix()}
then raises an error, and \code{\link{with_no_weight_gradients}} does nothing.

Where that option is not set, the environment variable \env{STYLEGAN_GRADFIX_ENABLED} decides, and
\code{0} means off.
}
\section{Ruling out a fast kernel}{
The package often has several ways to compute an op, and picks a fast one. Set the environment
variable \env{STYLEGANFIX_KERNELS} to \code{portable} to get the simplest way for every call. The
package stays on, and every derivative still works. Only speed and rounding change. The default is
\code{auto}.
}
\section{Errors}{
A bad argument signals a condition of class \code{styleganfix_error}.
}
\references{
Karras, Laine, Aittala, Hellsten, Lehtinen and Aila (2020). Analyzing and Improving the Image
Quality of StyleGAN. CVPR.

Karras, Aittala, Laine, Härkönen, Hellsten, Lehtinen and Aila (2021). Alias-Free Generative
Adversarial Networks. NeurIPS.
}
\seealso{
\code{vignette("styleganfix")} trains with a gradient penalty, and
\code{vignette(package = "styleganfix")} lists the others. \code{news(package = "styleganfix")} says
what has changed.
}
\keyword{package}

\name{load_generator_gradfix}
\alias{load_generator_gradfix}
\encoding{UTF-8}
\title{Load a trained StyleGAN2 or StyleGAN3 generator}
\description{
Loads a StyleGAN2, StyleGAN3-T or StyleGAN3-R generator as a torch module. It can draw pictures,
be fine-tuned, and be differentiated to any order.

NVIDIA's projects save a network as a \code{.pkl} file, which R cannot read. Convert it once, with
the Python package of the same name:

\preformatted{python -m styleganfix convert network.pkl network.safetensors}

Trained weights keep their own licence, converted or not. Many forbid commercial use.
}
\usage{
load_generator_gradfix(path, device = NULL)
}
\arguments{
\item{path}{A converted file, or one that a generator's \code{save()} wrote.}
\item{device}{Where the generator goes, such as \code{"cuda"}. \code{NULL} means the CPU.}
}
\value{
A module \code{g}. Its parameters require gradients, so call it inside
\code{\link[torch]{with_no_grad}()} if you need none.

\describe{
\item{\code{g(z, c = NULL, truncation_psi = 1, truncation_cutoff = NULL, noise_mode = "random",
force_fp32 = FALSE)}}{Both of the next two steps.}
\item{\code{g$mapping(z, c, truncation_psi, truncation_cutoff)}}{Takes latents of shape (batch,
\code{z_dim}) to styles of shape (batch, \code{num_ws}, \code{w_dim}). A generator with classes
needs \code{c}, one-hot labels of shape (batch, \code{c_dim}). A \code{truncation_psi} of 1 leaves
the styles as they are, and 0 gives the average picture. \code{truncation_cutoff} is how many of
the first styles that applies to, and \code{NULL} means all.}
\item{\code{g$synthesis(ws, noise_mode, force_fp32)}}{Takes styles to a tensor of shape (batch,
\code{img_channels}, \code{img_resolution}, \code{img_resolution}), with values from about -1 to
1. \code{noise_mode} is \code{"random"}, \code{"const"} for the noise stored in the file, or
\code{"none"}. StyleGAN3 has no noise. On a GPU, layers that were trained in float16 use it,
unless \code{force_fp32} is \code{TRUE}.}
\item{\code{g$latents(seeds)}}{The latent that NVIDIA's scripts draw for each seed, so that a seed
gives the same picture here as in Python. R's own random numbers are not disturbed.}
\item{\code{g$pictures(ws, noise_mode = "const", progress = interactive())}}{Takes styles to a
list of rasters, which \code{plot()} can draw. It works on a few at a time, with no gradients, and
can show a progress bar.}
\item{\code{g$save(path)}}{Writes a file that loads in R and in Python, in this release and in
later ones.}
\item{\code{g$z_dim}, \code{g$c_dim}, \code{g$w_dim}, \code{g$num_ws}, \code{g$img_resolution},
\code{g$img_channels}}{The sizes above. \code{c_dim} is 0 if there are no classes.}
}
}
\references{
Karras, Laine, Aittala, Hellsten, Lehtinen and Aila (2020). Analyzing and Improving the Image
Quality of StyleGAN. CVPR.

Karras, Aittala, Laine, \enc{Härkönen}{Harkonen}, Hellsten, Lehtinen and Aila (2021). Alias-Free
Generative Adversarial Networks. NeurIPS.
}
\seealso{
\code{vignette("generator", package = "styleganfix")} goes from a file to a grid and an
interpolation. \code{\link{modulated_conv2d_gradfix}} is the layer that generators are made of.
}
\examples{
if (torch::torch_is_installed()) {
  # A toy that comes with the package, and draws discs.
  g <- load_generator_gradfix(system.file("extdata", "discs.safetensors", package = "styleganfix"))
  ws <- g$mapping(g$latents(0:3), truncation_psi = 0.7)
  plot(g$pictures(ws)[[1]])
  dim(g$synthesis(ws))
}
}

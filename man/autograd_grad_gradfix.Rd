\name{autograd_grad_gradfix}
\alias{autograd_grad_gradfix}
\title{Take a gradient without the risk of a hang}
\description{
Takes the arguments of \code{torch::autograd_grad()} and gives its result. Use it in place of that
function on a GPU, with any layers.
}
\usage{
autograd_grad_gradfix(
  outputs,
  inputs,
  grad_outputs = NULL,
  retain_graph = create_graph,
  create_graph = FALSE,
  allow_unused = FALSE
)
}
\arguments{
\item{outputs}{A tensor or a list of tensors to differentiate.}
\item{inputs}{A tensor or a list of tensors to differentiate with respect to.}
\item{grad_outputs}{The gradient of each output, or \code{NULL} if each is a single number.}
\item{retain_graph}{Whether to keep the graph for another backward pass.}
\item{create_graph}{Whether the result can itself be differentiated.}
\item{allow_unused}{Whether an input that the outputs do not depend on gives an undefined tensor,
in place of an error.}
}
\details{
When torch's allocator runs short during a backward pass, it asks R to collect garbage and waits.
In torch 0.17, \code{autograd_grad()} never answers, and the R session hangs. On a GPU this can
happen once a fifth of the memory is reserved.

This function makes the same call from inside a \code{$backward()}, which does answer. That adds
about a millisecond.
}
\value{
A list with the gradient of each input.
}
\references{
Mescheder, Geiger and Nowozin (2018). Which Training Methods for GANs do actually Converge? ICML.
It describes R1, the usual gradient penalty.
}
\seealso{
\code{vignette("styleganfix")} and \code{vignette("luz")} train with a gradient penalty.
}
\examples{
if (torch::torch_is_installed()) {
  x <- torch::torch_randn(3, requires_grad = TRUE)
  slope <- autograd_grad_gradfix(x$sin()$sum(), x, create_graph = TRUE)
  slope[[1]]$square()$sum()$backward()
  x$grad
}
}

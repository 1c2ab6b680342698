\name{with_no_weight_gradients}
\alias{with_no_weight_gradients}
\alias{local_no_weight_gradients}
\title{Skip the gradients of convolution weights}
\description{
In a plain \code{$backward()} inside the block, no gradient flows through the weight of a
convolution. Gradients of inputs and biases are untouched. Blocks nest, and end even after an error
or an interrupt.
}
\usage{
with_no_weight_gradients(code)

local_no_weight_gradients(.env = parent.frame())
}
\arguments{
\item{code}{The code to run.}
\item{.env}{The frame at whose end the block ends.}
}
\details{
A parameter that a convolution has used as its weight gets no gradient at all, so an optimiser leaves
it alone. That includes what it would get from other terms of the loss, such as weight decay. To keep
such a term, run its backward pass outside the block.

If the weight is computed from other tensors, they get a gradient of zero through it.

A call that names its inputs, such as \code{autograd_grad()}, gives exact results in a block too.
It skips the weight gradients that it does not need, so you do not need a block for speed.

Setting the environment variable \env{STYLEGAN_WEIGHT_GRADIENTS_DISABLED} to \code{1} acts as a block
around everything.
}
\value{
\code{with_no_weight_gradients()} returns the value of \code{code}.
\code{local_no_weight_gradients()} invisibly returns whether a block was already open.
}
\seealso{
\code{\link{autograd_grad_gradfix}}, \code{\link{conv2d_gradfix}}
}
\examples{
if (torch::torch_is_installed()) {
  layer <- nn_conv2d_gradfix(3, 4, 3)
  score <- layer(torch::torch_randn(2, 3, 8, 8))$sum()
  with_no_weight_gradients(score$backward())
  torch::is_undefined_tensor(layer$weight$grad)
}
}

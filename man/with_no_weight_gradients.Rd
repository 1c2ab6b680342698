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
A weight that is a parameter gets no gradient, so an optimiser leaves it alone. The tensors that
a weight is computed from get zeros.

A call that names its inputs, such as \code{autograd_grad()}, gives exact results in a block too.
It skips the weight gradients that it does not need with or without one.
}
\value{
\code{with_no_weight_gradients()} returns the value of \code{code}.
\code{local_no_weight_gradients()} invisibly returns whether a block was already open.
}
\examples{
if (torch::torch_is_installed()) {
  layer <- nn_conv2d_gradfix(3, 4, 3)
  score <- layer(torch::torch_randn(2, 3, 8, 8))$sum()
  with_no_weight_gradients(score$backward())
  torch::is_undefined_tensor(layer$weight$grad)
}
}

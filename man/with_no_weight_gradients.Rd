\name{with_no_weight_gradients}
\alias{with_no_weight_gradients}
\alias{local_no_weight_gradients}
\title{Skip the gradients of convolution weights}
\description{
In backward passes that run inside the block, convolutions compute no gradient for their
weights, which get zeros. Gradients of inputs and biases are untouched. Blocks nest, and end
even after an error or an interrupt.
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
Put the block around the \code{autograd_grad()} call that takes a penalty's gradient with
respect to an input. That call skips a weight that is a plain parameter by itself. It cannot
tell whether a weight that is computed, such as a scaled or normalised one, leads to its inputs.
Without the block, each such layer also computes a weight gradient that is thrown away.

Keep the final \code{$backward()} outside the block. Do not use it where the input that you
differentiate reaches a convolution through its weight, as a style does when it modulates the
weight itself.
}
\value{
\code{with_no_weight_gradients()} returns the value of \code{code}.
\code{local_no_weight_gradients()} invisibly returns whether a block was already open.
}
\examples{
if (torch::torch_is_installed()) {
  layer <- nn_conv2d_gradfix(3, 4, 3)
  x <- torch::torch_randn(2, 3, 8, 8, requires_grad = TRUE)
  score <- layer(x)$tanh()$sum()
  slope <- with_no_weight_gradients(torch::autograd_grad(score, x, create_graph = TRUE))
  slope[[1]]$square()$sum()$backward()
  dim(layer$weight$grad)
}
}

\name{styleganfix_check}
\alias{styleganfix_check}
\title{Check the gradients and the speed on this machine}
\description{
Prints the versions and the device. For a few ops it then compares our first and second
derivatives with stock's float64 gradients and their finite differences, and times a
second-order step beside stock. A mismatch is an error.
}
\usage{
styleganfix_check()
}
\value{
Invisibly, a data frame with each op's relative error and speed-up.
}
\examples{
\donttest{
if (torch::torch_is_installed()) {
  styleganfix_check()
}
}
}

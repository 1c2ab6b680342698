\name{styleganfix_check}
\alias{styleganfix_check}
\title{Check the gradients and the speed on this machine}
\description{
Prints the versions and the device. It then runs a small call of every function, in each way that the
package can compute it, and compares the value and two derivatives with finite differences in float64. Last, it
compares a few large layers with torch's own, and times a second-order step of both. A mismatch is
an error.
}
\usage{
styleganfix_check()
}
\value{
Invisibly, a data frame with each relative error, and each large layer's speed-up.
}
\seealso{
\link{styleganfix} says how to turn the fast kernels off if a check fails.
}
\examples{
\donttest{
if (torch::torch_is_installed()) {
  styleganfix_check()
}
}
}

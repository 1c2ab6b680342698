library(testthat)
library(styleganfix)

test_check("styleganfix")

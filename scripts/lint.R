# Lints all R code: the package, its tests and vignettes, the examples and the scripts.

folders <- c("R", "tests", "vignettes", "examples", "benchmarks", "scripts")
paths <- list.files(folders, "[.]R(md)?$", full.names = TRUE, recursive = TRUE)
lints <- Filter(length, lapply(paths, lintr::lint))
invisible(lapply(lints, print))
quit(status = length(lints) > 0)

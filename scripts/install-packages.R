# Installs those of the named packages that are missing.

absent <- function() {
  Filter(function(name) !nzchar(system.file(package = name)), commandArgs(trailingOnly = TRUE))
}

if (length(absent()) > 0) {
  if (any(getOption("repos") == "@CRAN@")) {
    chooseCRANmirror(ind = 1, local.only = TRUE)
  }
  library <- .libPaths()[[1]]
  if (file.access(library, 2) != 0) {
    library <- Sys.getenv("R_LIBS_USER")
    dir.create(library, recursive = TRUE, showWarnings = FALSE)
    .libPaths(library)
  }
  install.packages(absent(), lib = library)
}
if (length(absent()) > 0) {
  stop("could not install the R packages ", toString(absent()))
}

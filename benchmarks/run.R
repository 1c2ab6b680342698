# The R half of the benchmark. run.py starts it with a file of jobs and a file for the times.

source("examples/stylegan2.R")
source("benchmarks/plain.R")
source("benchmarks/steps.R")
source("benchmarks/networks.R")

paths <- commandArgs(trailingOnly = TRUE)
request <- jsonlite::fromJSON(paths[[1]], simplifyDataFrame = FALSE)

seconds <- function(step) {
  gc(full = FALSE)
  start <- Sys.time()
  step()
  if (request$device != "cpu") cuda_synchronize()
  as.numeric(Sys.time() - start, units = "secs")
}

disagreement <- function(expected, found) {
  total <- function(tensors) sum(vapply(tensors, function(x) x$square()$sum()$item(), numeric(1)))
  sqrt(total(Map(`-`, expected, found)) / max(total(expected), 1e-30))
}

run_job <- function(job) {
  times <- list(stock = numeric(), ours = numeric())
  if (isTRUE(job$about$autocast) || !is.null(job$about$way) || startsWith(job$step, "func")) {
    return(times)
  }
  message("R ", job$work, ", ", job$step)
  is_network <- job$about$call %in% names(network_steps)
  steps <- if (is_network) {
    make_network_steps(job$about, job$step)
  } else {
    make_steps(job$about, job$step, request$device)
  }
  found <- steps$ours()
  # Stock has no gradient ops, no bicubic sampler and no second derivative of the sampler.
  expected <- tryCatch(steps$stock(), error = function(error) NULL)
  if (is.null(expected)) {
    steps$stock <- NULL
  } else {
    stopifnot(disagreement(expected, found) < if (is.null(job$about$input)) 2e-2 else 1e-4)
  }
  rm(expected, found)
  start <- proc.time()[["elapsed"]]
  while (length(times$ours) < 3 || proc.time()[["elapsed"]] - start < request$budget) {
    for (name in names(steps)) {
      times[[name]] <- c(times[[name]], seconds(steps[[name]]))
    }
    steps <- rev(steps)
  }
  times
}

answer <- list(
  version = jsonlite::unbox(format(packageVersion("torch"))),
  times = lapply(request$jobs, run_job)
)
jsonlite::write_json(answer, paths[[2]], digits = NA)

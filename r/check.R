styleganfix_check <- function() NULL

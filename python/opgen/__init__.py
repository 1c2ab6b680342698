"""Generates the Python and R packages from the op spec: parse, check, emit."""

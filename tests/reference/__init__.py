"""The float64 NumPy oracle. It shares no code with the spec and never imports torch."""

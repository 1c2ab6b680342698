"""Puts our ops under the layers and calls of a model that was written for torch's own."""

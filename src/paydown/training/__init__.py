"""Rebuilds the shipped models: python -m paydown.training --help."""

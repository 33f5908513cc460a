"""The weighted dependency graph."""

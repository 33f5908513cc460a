"""Pure functions from an analysis to text."""

"""Searches for refactorings that the code allows."""

"""The shipped models, and how they are applied."""

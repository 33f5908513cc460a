"""What to change, in which order, and what that gains."""

"""What git's history says about each file."""

"""Code smells and their criticality."""

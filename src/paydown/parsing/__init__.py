"""The language interface, and what its implementations share."""

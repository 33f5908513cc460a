"""The page on loopback, with rating and training."""

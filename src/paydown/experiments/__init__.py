"""The two papers' experiments, on any table of features and labels."""

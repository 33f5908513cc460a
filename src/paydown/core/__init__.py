"""Values and plumbing that every stage shares."""

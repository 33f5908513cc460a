"""Interest, priority and hotspots."""

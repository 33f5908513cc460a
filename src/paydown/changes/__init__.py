"""What differs between two versions: the gate, and trends."""

"""Learns from the team's judgements, and chooses what to ask."""

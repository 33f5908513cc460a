"""The team's judgements, as they are stored under .paydown/."""

"""Where files come from: a working tree or a git revision."""

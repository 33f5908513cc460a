"""Architectural smells and the Architectural Technical Debt Index."""

"""Stepping through a chase."""

"""Seeing what a change does to the odds."""

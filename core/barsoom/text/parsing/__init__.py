"""Typed lines and dice, and their completion."""

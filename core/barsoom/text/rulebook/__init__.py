"""The rules in our own words, each with its mark."""

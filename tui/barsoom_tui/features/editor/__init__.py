"""Writing a scenario."""

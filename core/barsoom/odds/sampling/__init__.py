"""Many chases, played by either of two engines."""

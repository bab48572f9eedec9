"""Playing a chase, and what opens over it."""

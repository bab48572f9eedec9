"""A chase, its rolls and its odds in sentences and tables."""

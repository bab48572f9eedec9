"""A chase being played: its table, who sits at it, and its odds."""

"""A chase as a story to read aloud: no dice, no zones, and nothing secret."""

"""What a chase starts from: its pawns, their keys, and variants of it."""

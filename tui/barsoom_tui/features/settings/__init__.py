"""Language, theme, motion and keys."""

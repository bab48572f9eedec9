"""The quick game: a few players, no GM, and two minutes."""

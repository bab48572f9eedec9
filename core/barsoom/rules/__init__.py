"""The rules as small pure functions. The machine calls them; the odds tabulate them."""

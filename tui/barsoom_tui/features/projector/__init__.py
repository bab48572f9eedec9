"""The chase as a show."""

"""The Textual app. Widgets draw a view; screens turn keys into orders; neither holds a rule."""

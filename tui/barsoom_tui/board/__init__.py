"""The track, the dice, the pawns and the log. They draw a view, and hold no rule."""

"""Files to hand out: recaps, the rules card and spreadsheets."""

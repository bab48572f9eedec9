"""Canvas, pages, dialogs, inputs and themes. Nothing here knows of chases."""

"""One folder for each thing that a user does. They meet only through the app's routes."""

"""What every feature stands in: the app, its settings, and the routes to the others."""

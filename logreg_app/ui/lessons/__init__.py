"""The lesson pages, and the panels that they share."""

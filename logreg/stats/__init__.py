"""What can be said of a fit: its uncertainty, and how well it predicts."""

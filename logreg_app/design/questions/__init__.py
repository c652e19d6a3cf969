"""What to ask where two readings of a column are plausible, and give different models."""

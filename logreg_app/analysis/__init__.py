"""From X and y to odds ratios and what can be said of them. Start at analyze.py."""

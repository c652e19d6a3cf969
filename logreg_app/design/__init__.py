"""From a Table and choices to X and y. Start at prepare.py."""

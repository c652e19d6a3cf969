"""What a visitor has chosen, and the links that carry it. Start at schema.py."""

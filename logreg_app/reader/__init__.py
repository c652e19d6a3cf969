"""From a file to a Table. Start at read.py."""

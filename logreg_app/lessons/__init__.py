"""The numbers behind the lessons. Start at training.py."""

"""A fitted model on its own: save it, load it, and score new rows. Start at model.py."""

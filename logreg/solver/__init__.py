"""The exact minimum of J, or the proof that there is none. Start at solve.py."""

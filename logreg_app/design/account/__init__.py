"""What is said of a table: its columns, and all that was guessed, merged or dropped."""

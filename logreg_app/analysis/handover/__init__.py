"""What a reader of the analysis gets: a table, its methods in words, and scripts."""

"""The kinds of term. Each knows its names, its columns, and how it is saved and written down."""

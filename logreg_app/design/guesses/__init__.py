"""What stands in for a choice that was not made, and the words that it goes by."""

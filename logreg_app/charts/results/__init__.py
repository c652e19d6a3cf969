"""The charts of a fitted model."""

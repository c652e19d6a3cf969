"""What the features do: tests, crude odds ratios, effects, and comparing two models."""

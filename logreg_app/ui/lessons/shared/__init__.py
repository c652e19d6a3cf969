"""What the lesson pages share: their frame, their numbers, and the controls for θ and points."""

"""A lesson's exercises on screen: their tab, and the banner above one that is running."""

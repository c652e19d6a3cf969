"""Going down the cost: its map, one step worked out, what went wrong, and the cure."""

"""How a descent or a fit has gone, in words, with a button that mends it."""

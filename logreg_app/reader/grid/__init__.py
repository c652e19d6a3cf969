"""From text to a grid of cells: where the table starts and ends, and which lines are rows."""

"""Arrays in, one Plotly figure out, as plain dicts."""

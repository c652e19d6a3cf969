"""The component that draws every figure, the panels that follow a slider, and their JavaScript."""

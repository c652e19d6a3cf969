"""The component that draws every figure, and its JavaScript."""

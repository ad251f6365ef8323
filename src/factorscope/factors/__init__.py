"""What factors mean: axes, their extremes, and tests of their links to attributes."""

"""A researcher's own ratings: what the factors mean, and which model to use."""

"""One package a study; one module with a `run` function for each rule of the workflow."""

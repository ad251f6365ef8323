"""The manifest of a run, its archive, and their verification."""

"""Numba code: arrays in, arrays out. Kernels check no bounds; their callers do."""

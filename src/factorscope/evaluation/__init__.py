"""Metrics, sweeps, tuning and the comparison of models."""

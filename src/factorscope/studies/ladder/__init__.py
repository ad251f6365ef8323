"""Guo's slides, after Mining of Massive Datasets: every method, on the same folds."""

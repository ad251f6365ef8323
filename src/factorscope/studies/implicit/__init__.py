"""Hu, Koren & Volinsky 2008: a factor model for implicit feedback, and its evaluation."""

"""Figures, tables, verdicts and the page."""

"""Ratings, and the ways to get them: users' files, public data sets, simulation."""

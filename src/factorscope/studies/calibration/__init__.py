"""How often the interpretation reports links that are not there, on simulated ratings."""

"""Bezerra's slides, after Andrew Ng: from content regression to low-rank factorisation."""

"""Ranking, naming and the search for a plan."""

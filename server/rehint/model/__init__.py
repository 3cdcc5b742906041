"""Weighted Naive Bayes: its terms, weights, validation and file."""

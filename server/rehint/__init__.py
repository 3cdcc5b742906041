"""Finds the few Java classes that are worth refactoring, and says why and how."""

__version__ = "0.1.0"

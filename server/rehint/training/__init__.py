"""Histories, versions and tables to a model and its evaluation."""

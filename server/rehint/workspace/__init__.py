"""Joins project, history and model for the server and the command line."""

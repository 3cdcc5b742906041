"""A project on disk: its settings, files, cache and scan."""

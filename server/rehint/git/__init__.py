"""Running git."""

"""Extract Method and Extract Class proposals."""

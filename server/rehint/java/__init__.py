"""Java source to classes, members and their metrics."""

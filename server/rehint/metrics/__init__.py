"""The fast count: Java source to classes, members and their metrics."""

"""Changes to text, written as its author would."""

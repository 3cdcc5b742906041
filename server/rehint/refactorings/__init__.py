"""One module for each refactoring: a place goes in, and a change or a refusal comes out."""

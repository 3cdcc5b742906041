"""The user's text as a lossless tree with typed nodes."""

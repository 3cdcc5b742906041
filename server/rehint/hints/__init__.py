"""Classes, a model and history values to findings."""

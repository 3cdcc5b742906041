"""What names mean, what types expressions have, and how control and data flow."""

"""Reviews games."""

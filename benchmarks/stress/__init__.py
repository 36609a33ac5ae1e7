"""Rough treatment. Each trial takes its share of the full amount, and raises on a fault."""

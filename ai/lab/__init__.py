"""Measures players over many seeded games."""

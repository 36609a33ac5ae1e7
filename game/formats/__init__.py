"""Positions and games as files: one module a format, listed in `positions` and `games`."""

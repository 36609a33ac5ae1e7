"""Builds the standalone app, which needs no Python. Start with `build.py`."""

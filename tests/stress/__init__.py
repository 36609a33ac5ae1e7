"""Rough treatment. Each trial takes its share of the full amount, and raises on a fault."""

import os

os.environ.setdefault("PYGAME_HIDE_SUPPORT_PROMPT", "1")

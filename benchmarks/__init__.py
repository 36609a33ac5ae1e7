"""Measures speed, footprint and grading. Run each from the checkout with `python -m`."""

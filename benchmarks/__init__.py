"""Speed, footprint, grading and stress. Run each from the checkout with `python -m`."""

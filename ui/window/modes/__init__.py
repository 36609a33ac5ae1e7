"""A small controller for each thing that the board window can be doing."""

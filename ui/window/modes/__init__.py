"""What the window can be doing: one file a mode, each opened by an entry in `registry`."""

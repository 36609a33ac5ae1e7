"""The board window, which `start` opens. Its modes and layout know nothing of pygame."""

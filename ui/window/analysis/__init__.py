"""Asks the AIs about the board, off the window's thread."""

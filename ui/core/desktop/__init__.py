"""Dealings with the computer: other processes, the log of errors, and the desktop."""

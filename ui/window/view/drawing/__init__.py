"""Turns a Scene and its Layout into pixels."""

"""Turns keys and the pointer into commands."""

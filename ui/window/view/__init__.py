"""Turns a Scene, which is plain data, into pixels."""

"""What the front ends share. Nothing here uses Tk, pygame, rich or matplotlib."""

"""Trains the expert's networks from their own play."""

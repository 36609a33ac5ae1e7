"""Trains the expert's network from its own play."""

"""Trains the coach: first its network, then the curves that turn its values into chances."""

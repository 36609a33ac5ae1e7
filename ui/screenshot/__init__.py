"""Reads a board from a picture: first its lattice of cells, then the digits in each."""

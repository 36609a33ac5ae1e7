"""A board on which the expert is both tested and measured."""

from game.formats.positions import read_position

TIGHT_START = read_position(b"16384 8192 1024 2/4096 2048 512 2/256 128 64 2/2 2 2 2")

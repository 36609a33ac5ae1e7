"""The cards beside the board. Each is one file, which places, draws and hit-tests it."""

"""The cards beside the board. Each is a class that places, draws and hit-tests itself."""

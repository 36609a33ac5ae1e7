"""The command line and the two windows."""

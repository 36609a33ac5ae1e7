"""The game in a terminal, a line at a time: for screen readers, and over ssh."""

"""From a Scene, which is plain data, to pixels."""

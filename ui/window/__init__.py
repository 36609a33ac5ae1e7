"""The board window. Only `app`, `pygame_events`, `screen` and `drawing` know pygame."""

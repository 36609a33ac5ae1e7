"""The board window. Only `app`, `screen`, `input` and `drawing` know pygame."""

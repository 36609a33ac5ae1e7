"""A user's own players and playouts, named as FILE.py:name or package.module:name."""

"""How the coach's network and its curves are made."""

"""What the coach says of one board: its move, the grades of the others, and why."""

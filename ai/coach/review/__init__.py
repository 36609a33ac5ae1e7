"""What the coach says of a whole game: its verdicts, story, habits, luck and lines."""

"""What the coach sets the player to do: lessons, puzzles and drills."""

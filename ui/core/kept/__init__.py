"""What is kept of the player's past: games, their reviews, and progress in practice."""

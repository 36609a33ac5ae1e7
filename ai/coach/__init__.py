"""The coach: a corner player that gives chances and reasons, reviews games and sets drills."""

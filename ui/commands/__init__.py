"""What each command does, given its arguments."""

"""What the compiled parts of every player share."""

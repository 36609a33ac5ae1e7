"""The expert: an n-tuple network under expectimax, and its training."""

"""What is kept on disk: the store of games, and the folders that we use."""

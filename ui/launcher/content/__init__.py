"""What each of the launcher's pages shows, as plain data in the player's language, with no Tk."""

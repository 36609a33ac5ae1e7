"""What the launcher shares with the board's Open dialog, which is also made with Tk."""

"""What every Tk window shares: the board's look, the file dialogs, and the boxes."""

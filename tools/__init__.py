"""Scripts that make or check the files which the program ships. It never imports them."""

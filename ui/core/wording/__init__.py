"""The words that more than one front end uses."""

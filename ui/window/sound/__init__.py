"""The board's sounds: `cues.py` decides what is heard, and `speaker.py` plays it."""

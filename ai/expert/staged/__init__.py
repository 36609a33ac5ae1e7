"""Files of format 2 hold two networks that count points. They still play and train by these."""

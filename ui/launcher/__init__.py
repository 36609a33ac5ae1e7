"""The launcher, in Tk. It starts boards and batches as processes of their own."""

"""The AIs as the front ends use them: which one answers, and getting it ready."""

"""Takes hand-ins out of zips, and out of what a learning platform gives a teacher."""

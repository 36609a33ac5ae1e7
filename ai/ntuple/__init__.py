"""N-tuple networks, which the expert and the coach are built on. Read `network` first."""

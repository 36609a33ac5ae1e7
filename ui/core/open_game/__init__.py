"""The game that is being played: its session, its saving, its clock, and today's game."""

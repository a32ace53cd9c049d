"""The scoreboard, which shows a room on a projector and takes no part in its game."""

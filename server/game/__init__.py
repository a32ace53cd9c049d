"""What a room knows of any game, and the parts from which games are built."""

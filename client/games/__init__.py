"""What the client knows of each game, but for its screens."""

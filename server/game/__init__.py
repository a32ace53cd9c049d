"""One folder for each game, behind the interface that a room drives."""

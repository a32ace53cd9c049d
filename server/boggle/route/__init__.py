"""The Word Hunt route: the best order in which to enter a board's words."""

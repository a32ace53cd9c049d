"""The server: it owns the dictionary, the solver and the rounds."""

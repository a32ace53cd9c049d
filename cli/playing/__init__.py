"""Plays or watches from this terminal, on a server or in a game on this machine."""

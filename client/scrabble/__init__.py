"""Scrabble, as the client follows it and tells of it."""

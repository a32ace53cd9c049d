"""Scrabble in the client: its round view, notation, commands, wording and screens."""

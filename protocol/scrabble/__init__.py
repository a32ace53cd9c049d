"""Scrabble's tiles, board, layouts and messages, which the server and the client share."""

"""Scrabble's screens."""

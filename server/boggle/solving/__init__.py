"""Finds the words on a board, and scores boards in bulk."""

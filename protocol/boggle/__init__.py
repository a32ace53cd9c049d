"""Boggle's messages, and the geometry of the board that they carry."""

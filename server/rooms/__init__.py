"""Rooms and their rounds. Nothing here opens a socket, reads a clock or queries the store."""

"""Sockets and connections: they turn bytes into requests, and replies into bytes."""

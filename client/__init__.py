"""Clients of the server. `Client` and `ClientError` are netboggle's public Python names."""

from .connection import Client, ClientError

__all__ = ["Client", "ClientError"]

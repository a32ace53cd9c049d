"""Clients of the server. `Client` and `ClientError` are netboggle's public Python names."""

from .connection import Client
from .errors import ClientError

__all__ = ["Client", "ClientError"]

"""Clients of the server. `Client` and `ClientError` are netboggle's public Python names."""

from .errors import ClientError
from .net.client import Client

__all__ = ["Client", "ClientError"]

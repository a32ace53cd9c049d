"""Boggle in terminals, over TCP. The public names are those of `netboggle.client`."""

__version__ = "0.1.0"

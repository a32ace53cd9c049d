"""Holds today's code to what each release did. docs/compatibility.md explains how.

This code also runs against the releases, so it uses only the installed commands, sockets, files
and the public Python names.
"""

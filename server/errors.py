"""The one exception that a host is meant to read."""


class InputError(Exception):
    """Something that the host gave cannot be used. The message is one line naming the cause."""

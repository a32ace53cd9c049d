"""The one exception that a player is meant to read."""

from ..protocol.text import printable


class ClientError(Exception):
    """The connection could not be made, or has ended. The message is one line for a person.

    `code` is that of the server's fatal `error` message, if it sent one. If that was about a
    password, `needs` is the argument of `Client.connect` that takes it.
    """

    def __init__(self, message: str, code: str | None = None, needs: str | None = None) -> None:
        super().__init__(printable(message))
        self.code, self.needs = code, needs


class OutageError(ClientError):
    """It may pass, so it is worth trying again."""


class UsageError(Exception):
    """Something was typed wrongly. The message says how to type it."""

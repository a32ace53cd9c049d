"""The exceptions whose messages a player is meant to read."""

from ..protocol.errors import UserFacingError
from ..protocol.text import printable


class ClientError(UserFacingError):
    """The connection could not be made, or has ended. The message is one line for a person.

    `code` is the code of the server's fatal `error` message, if it sent one. If that error was
    about a password, `needs` names the argument of `Client.connect` that takes the password.
    """

    def __init__(self, message: str, code: str | None = None, needs: str | None = None) -> None:
        super().__init__(printable(message))
        self.code = code
        self.needs = needs


class OutageError(ClientError):
    """The connection failed for a reason that may be temporary, so it is worth trying again."""


class UsageError(Exception):
    """The player typed something wrongly. The message says how to type it."""

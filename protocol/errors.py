"""The protocol's error codes, and the exceptions that both sides know."""

from enum import StrEnum

# A refusal's advice is worded for `boggle-client`. The SSH gateway replaces these two phrases.
WITH_NAME_FLAG = "with --name NAME"
WITH_ROOM_FLAG = "with --room NAME"


class Code(StrEnum):
    """The `code` of an `error` message."""

    BAD_FRAME = "bad_frame"
    FRAME_TOO_LARGE = "frame_too_large"
    BAD_MESSAGE = "bad_message"
    UNKNOWN_TYPE = "unknown_type"
    HELLO_FIRST = "hello_first"
    VERSION_MISMATCH = "version_mismatch"
    UNSUPPORTED_GAME = "unsupported_game"
    SEAT_RESUMED = "seat_resumed"
    DEAL_FAILED = "deal_failed"
    WRONG_PASSWORD = "wrong_password"
    NOT_HOST = "not_host"
    BAD_SETTING = "bad_setting"
    REFUSED = "refused"
    REMOVED = "removed"
    SERVER_STOPPING = "server_stopping"
    SERVER_SUSPENDED = "server_suspended"
    SERVER_FULL = "server_full"
    TIMED_OUT = "timed_out"
    BAD_PROOF = "bad_proof"
    ROOM_FAULT = "room_fault"


class UserFacingError(Exception):
    """An error whose message is one line for a person. A command prints it, with no traceback."""


class ProtocolError(Exception):
    """Raised when the peer sends something wrong. It never stands for a bug on this side."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code


class PasswordError(ProtocolError):
    """Raised when a password is missing or wrong.

    `owner` names what the password protects. `needs` is the field of `hello` that takes it.
    """

    def __init__(self, owner: str, given: str, needs: str) -> None:
        message = f"that is not the password of {owner}" if given else f"{owner} needs a password"
        super().__init__(Code.WRONG_PASSWORD, message)
        self.needs = needs

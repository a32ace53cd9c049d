"""What can be wrong with a peer's bytes or messages."""

from enum import StrEnum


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


class ProtocolError(Exception):
    """The peer's fault, never ours."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code = code

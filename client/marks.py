"""Asks the server for the room's marks, and keeps them when they come."""

import time

from ..protocol.framing import Message
from ..protocol.text import counted
from .keeping import Document, choose_name, save_or_show
from .state import ClientState


def request(state: ClientState, name: str) -> Message:
    """Note the file that the marks are for, and return the request for them."""
    state.marks_file = choose_name(state, name, time.strftime("marks-%Y-%m-%d"), ".csv")
    return {"type": "export"}


def save(state: ClientState) -> list[str]:
    """Keep the marks that have come, unless unasked. Return what to say, or raise UsageError."""
    name = state.marks_file
    state.marks_file = ""
    if not name or state.marks is None:
        return []
    title = f"The marks of {counted(state.marks['rounds'], 'round')}"
    # Without the byte-order mark, Excel reads the file in the system's code page.
    document = Document(title, state.marks["csv"], "utf-8-sig")
    return save_or_show(state, document, name, f"{title} are in {name}.")

"""Handles a host's request for their room's marks."""

from ...protocol.framing import Message
from ...protocol.messages import Marks, announcement
from ...protocol.text import counted
from ..errors import InputError
from ..marks import marks_of_opening
from .session import Session

_WHERE_TO_GET_ALL = "boggle export, on the server's machine, has them all"


async def export(session: Session, message: Message, now: float) -> None:
    room = session.room
    markers = {name: game.marks for name, game in room.settings.games.items()}
    # Replaying rounds is Python's work. On the store's thread it would keep the GIL from commits.
    marks = await room.game.workers.run(
        session.visitor.address,
        marks_of_opening,
        session.services.store.path,
        room.opening_id,
        markers,
    )
    if marks.rounds == 0 and marks.is_complete:
        raise InputError("there are no marks until this room has finished a round")
    if marks.rounds == 0:
        raise InputError(f"the marks are too large to send; {_WHERE_TO_GET_ALL}")
    if not marks.is_complete:
        text = f"These marks have the last {counted(marks.rounds, 'round')}; {_WHERE_TO_GET_ALL}."
        session.seat.send(announcement(text))
    session.seat.send(Marks(type="marks", csv=marks.csv, rounds=marks.rounds))

"""Handles a host's list of words for a lesson."""

from ...protocol.framing import Message
from ...protocol.messages import announcement
from ..rooms.dealer import Change
from .session import LastStep, Session


async def set_lesson(session: Session, message: Message, now: float) -> LastStep:
    censor = session.services.vocabularies.of(session.room.game.alphabet).censor
    lesson = await session.room.game.read_lesson(message, censor, session.seat.address)

    def start_lesson(later: float) -> None:
        # The form shows the key's value, and so does the announcement.
        change = Change(session.seat, {"lesson": ""}, edit_game=lesson.apply)
        # The notes name words, so they go to nobody else.
        for text in lesson.notes:
            session.seat.send(announcement(text))
        session.room.configure(change)
        session.last_change = change

    return start_lesson

"""Reads a lesson that a room's host has sent."""

import asyncio

from ....protocol.text import printable
from ...dictionary.censor import Censor
from ...workers.pool import WorkerPool
from .words import Lesson, parse_upload, without_blocked

_MAX_NAME_LENGTH = 60


async def read_upload(
    workers: WorkerPool, client_address: str, name: str | None, data: bytes, censor: Censor
) -> tuple[Lesson, list[str]]:
    """Return the lesson, and notes for the host. Raise InputError if the file has no use."""
    name = printable((name or "")[:_MAX_NAME_LENGTH]).strip() or "the list"
    lesson, notes = await workers.run(client_address, parse_upload, data, name)
    lesson, more_notes = without_blocked(lesson, censor, censor.alphabet)
    words = {}
    for word, meaning in lesson.words.items():
        # The whole room will read the meanings, so they are masked as chat is.
        words[word] = censor.mask(meaning)
        await asyncio.sleep(0)
    return Lesson(words), notes + more_notes

"""Reads GCG, the game records of Quackle, Macondo and Woogles. It checks form, not sense."""

import codecs
import re
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from ...protocol.scrabble.layout import Layout, LayoutError
from ...protocol.text import printable
from ..errors import InputError
from ..textfile import check_is_text, open_file, wide_encoding

_LARGEST = 4 * 1024 * 1024


class Action(Enum):
    """What follows `>nick:` and any rack, as far as the score."""

    PLAY = r"(?P<position>[0-9]+[A-Za-z]|[A-Za-z][0-9]+) (?P<tiles>[A-Za-z.()]+)"
    WITHDRAWAL = "--"
    PASS = "-"
    SWAP = r"-(?:[A-Za-z?]+|[0-9])"
    CHALLENGE = r"\(challenge\)"
    TIME = r"\(time\)"
    TILES_LEFT = r"\((?P<tiles>[A-Za-z?]*)\)"


_TURNS = (Action.PLAY, Action.PASS, Action.SWAP)
_PATTERNS = {
    action: re.compile(
        rf"(?:(?P<rack>[A-Za-z?_]+) )?{action.value} "
        r"(?P<sign>\+?-|\+)(?P<score>[0-9]{1,9}) (?P<total>[-+]?[0-9]{1,9})(?![0-9]).*"
    )
    for action in Action
}


@dataclass(frozen=True)
class Event:
    line: int
    nick: str
    rack: str  # It may be partial, or empty.
    action: Action
    position: str
    tiles: str  # The word that is played, or the tiles that are left.
    is_loss: bool  # Whether the score has a minus sign, as even 0 may.
    score: int
    total: int


@dataclass
class Record:
    names: dict[str, str] = field(default_factory=dict)  # By nick.
    layout: Layout | None = None
    events: list[Event] = field(default_factory=list)
    last_racks: dict[int, str] = field(default_factory=dict)  # By player, from 0.

    def rack_after(self, count: int) -> str:
        """That of whoever has the next turn after so many events, as far as it is known."""
        if upcoming := next((e for e in self.events[count:] if e.action in _TURNS), None):
            return upcoming.rack
        nicks, turns = list(self.names), [e for e in self.events if e.action in _TURNS]
        return self.last_racks.get(
            (nicks.index(turns[-1].nick) + 1) % len(nicks) if turns else 0, ""
        )


def read_record(path: Path) -> Record:
    with open_file(path, "game record") as file:
        data = file.read(_LARGEST + 1)
    if len(data) > _LARGEST:
        raise InputError(f"{path} is too large for a game record")
    text = _decode(data)
    check_is_text(data, text, str(path), "game record")
    try:
        return parse_record(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_record(text: str) -> Record:
    record, is_in_note = Record(), False
    # Not splitlines(), which would also split at Latin-1's 0x85.
    for number, whole in enumerate(re.split(r"\r\n?|\n", text), start=1):
        line = " ".join(re.split(r"[ \t\xa0\x1a]+", whole)).strip(" ")
        nick, _, rest = line[1:].partition(": ")
        try:
            if line.startswith("#"):
                is_in_note = _read_pragma(record, line)
            elif line.startswith(">") and (nick in record.names or not is_in_note):
                record.events.append(_read_event(record, number, nick, rest))
                is_in_note = False
            elif line and not is_in_note:
                raise InputError("a line of GCG starts with > or #")
        except (InputError, LayoutError) as error:
            raise InputError(f"line {number}: {error}") from None
    if not record.names:
        raise InputError("it names no players, so it is no GCG record")
    return record


def _decode(data: bytes) -> str:
    if encoding := wide_encoding(data):
        return data.decode(encoding, "replace")
    is_utf8 = data.startswith(codecs.BOM_UTF8) or re.match(
        rb"(?i)\s*#character-encoding\s+utf-?8", data
    )
    return data.decode("utf-8-sig", "replace") if is_utf8 else data.decode("latin-1")


def _read_pragma(record: Record, line: str) -> bool:
    """Returns whether its text may run on over the next lines."""
    name, _, rest = line.partition(" ")
    if re.fullmatch("#player[0-9]", name):
        nick, _, full_name = rest.partition(" ")
        if not nick or nick in record.names:
            raise InputError(f"{name} needs a nick of its own")
        record.names[nick] = full_name or nick
    elif re.fullmatch("#rack[1-9]", name):
        record.last_racks[int(name[-1]) - 1] = rest.upper()
    elif name == "#netboggle-layout":
        record.layout = Layout.from_line(rest)
    return name in ("#note", "#description", "#title")


def _read_event(record: Record, number: int, nick: str, text: str) -> Event:
    if nick not in record.names:
        raise InputError(f"no #player line before it names '{printable(nick)[:30]}'")
    for action, pattern in _PATTERNS.items():
        if parts := pattern.fullmatch(text):
            fields, is_loss = parts.groupdict(), parts["sign"].endswith("-")
            return Event(
                line=number,
                nick=nick,
                rack=(parts["rack"] or "").upper().replace("_", ""),
                action=action,
                position=fields.get("position", ""),
                tiles=re.sub("[()]", "", fields.get("tiles", "")),
                is_loss=is_loss,
                score=int(parts["score"]) * (-1 if is_loss else 1),
                total=int(parts["total"]),
            )
    raise InputError(f"'{printable(text)[:50]}' is no move; one is written RACK 8D WORD +12 34")

"""Parses GCG, the format in which Quackle, Macondo and Woogles record games.

It checks only the syntax. replay.py checks the plays and their scores.
"""

import re
from dataclasses import dataclass, field
from enum import Enum
from pathlib import Path

from ...protocol.scrabble.layout import Layout, LayoutError
from ...protocol.text import printable
from ..errors import InputError
from ..textfile import as_text, open_file

_MAX_BYTES = 4 * 1024 * 1024
# An error message quotes at most this many characters.
_LONGEST_QUOTED_NICK = 30
_LONGEST_QUOTED_MOVE = 50
# The text of these pragmas may run on over the lines that follow them.
_MULTILINE_PRAGMAS = ("#note", "#description", "#title")
_ENCODING_HEADER = re.compile(rb"(?i)\s*#character-encoding\s+(utf-?8|iso-8859-1)\b")


class Action(Enum):
    """Names a kind of event. Its value is the pattern for the text between the rack and score."""

    PLAY = r"(?P<position>[0-9]+[A-Za-z]|[A-Za-z][0-9]+) (?P<tiles>[A-Za-z.()]+)"
    WITHDRAWAL = "--"
    PASS = "-"
    SWAP = r"-(?:[A-Za-z?]+|[0-9])"
    CHALLENGE = r"\(challenge\)"
    TIME = r"\(time\)"
    TILES_LEFT = r"\((?P<tiles>[A-Za-z?]*)\)"


_TURN_ACTIONS = (Action.PLAY, Action.PASS, Action.SWAP)
_PATTERNS = {
    action: re.compile(
        rf"(?:(?P<rack>[A-Za-z?_]+) )?{action.value} "
        r"(?P<sign>\+?-|\+)(?P<score>[0-9]{1,9}) (?P<total>[-+]?[0-9]{1,9})(?![0-9]).*"
    )
    for action in Action
}


@dataclass(frozen=True)
class Event:
    """Holds one line that starts with `>`."""

    line: int
    nick: str
    rack: str  # The rack may be partial, or empty.
    action: Action
    position: str
    tiles: str  # This is the word that is played, or the tiles that are left.
    is_loss: bool  # The score has a minus sign. Even a score of 0 may have one.
    score: int
    total: int


@dataclass
class Record:
    """Holds a parsed file. `names` is keyed by nick, and `last_racks` by player, from 0."""

    names: dict[str, str] = field(default_factory=dict)
    layout: Layout | None = None
    events: list[Event] = field(default_factory=list)
    last_racks: dict[int, str] = field(default_factory=dict)

    def rack_after(self, count: int) -> str:
        """Return what is known of the rack of the player to move after `count` events."""
        for event in self.events[count:]:
            if event.action in _TURN_ACTIONS:
                return event.rack
        return self.last_racks.get(self._player_after_last_turn(), "")

    def _player_after_last_turn(self) -> int:
        nicks = list(self.names)
        for event in reversed(self.events):
            if event.action in _TURN_ACTIONS:
                return (nicks.index(event.nick) + 1) % len(nicks)
        return 0


def read_record(path: Path) -> Record:
    with open_file(path, "game record") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise InputError(f"{path} is too large for a game record")
    text = _decode(data, str(path))
    try:
        return parse_record(text)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_record(text: str) -> Record:
    """Parse the text of a record, or raise an InputError that names the bad line."""
    record = Record()
    is_in_note = False
    # splitlines() is avoided because it would also split at Latin-1's 0x85.
    for number, raw_line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        line = " ".join(re.split(r"[ \t\xa0\x1a]+", raw_line)).strip(" ")
        nick, _, rest = line[1:].partition(": ")
        try:
            if line.startswith("#"):
                pragma, _, argument = line.partition(" ")
                _apply_pragma(record, pragma, argument)
                is_in_note = pragma in _MULTILINE_PRAGMAS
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


def _decode(data: bytes, source: str) -> str:
    """Decode a record as its header says. Without a header, GCG's code page is Latin-1."""
    if header := _ENCODING_HEADER.match(data):
        return data.decode(header[1].decode(), "replace")
    return as_text(data, source, "game record", code_page="latin_1")


def _apply_pragma(record: Record, name: str, argument: str) -> None:
    """Add to the record what a line that starts with `#` says. Unknown pragmas are ignored."""
    if re.fullmatch("#player[0-9]", name):
        nick, _, full_name = argument.partition(" ")
        if not nick or nick in record.names:
            raise InputError(f"{name} needs a nick of its own")
        record.names[nick] = full_name or nick
    elif re.fullmatch("#rack[1-9]", name):
        record.last_racks[int(name[-1]) - 1] = argument.upper()
    elif name == "#netboggle-layout":
        record.layout = Layout.from_line(argument)


def _read_event(record: Record, number: int, nick: str, text: str) -> Event:
    if nick not in record.names:
        quoted = printable(nick)[:_LONGEST_QUOTED_NICK]
        raise InputError(f"no #player line before it names '{quoted}'")
    for action, pattern in _PATTERNS.items():
        if parts := pattern.fullmatch(text):
            fields = parts.groupdict()
            is_loss = parts["sign"].endswith("-")
            points = int(parts["score"])
            return Event(
                line=number,
                nick=nick,
                rack=(parts["rack"] or "").upper().replace("_", ""),
                action=action,
                position=fields.get("position", ""),
                tiles=re.sub("[()]", "", fields.get("tiles", "")),
                is_loss=is_loss,
                score=-points if is_loss else points,
                total=int(parts["total"]),
            )
    quoted = printable(text)[:_LONGEST_QUOTED_MOVE]
    raise InputError(f"'{quoted}' is no move; one is written RACK 8D WORD +12 34")

"""Parses GCG, the format in which Quackle, Macondo and Woogles record games.

It checks only the syntax. replay.py checks the plays and their scores.
"""

import re
from dataclasses import dataclass, field, replace
from enum import Enum
from pathlib import Path

from ....protocol.encoding import content
from ....protocol.scrabble.layout import SIDE, Layout, LayoutError
from ....protocol.text import printable
from ...errors import InputError
from ...textfile import as_text, open_file

# An export's #description is this word and then the layout, if that is not the standard one.
LAYOUT_LABEL = "netboggle-layout"

_MAX_BYTES = 4 * 1024 * 1024
_MAX_PLAYERS = 10  # A #player line has one digit.
# An error message quotes at most this many characters.
_LONGEST_QUOTED_NAME = 30
_LONGEST_QUOTED_MOVE = 50
# The text of these pragmas may run on over the lines that follow them.
_MULTILINE_PRAGMAS = ("#note", "#description", "#title")
_ONLY_ENGLISH = "only English tiles are known"
# This is a letter outside A to Z, or a tile of several letters as Macondo or Quackle writes it.
_OTHER_TILE = re.compile(r"\w[\u0300-\u036f]|[^\W\x00-\x7f]|\[[^\s\]]{1,4}\]|\|[^\s|]{1,4}\|")
# These are the word lists of other languages. A French or Dutch game may show no other sign.
_OTHER_LEXICON = re.compile(r"(?i)(cgl|deutsch|disc|dsw|file|fise|fra|nsf|ods|osps|rd|slv)[0-9]*")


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
    """Holds a parsed file. `names` is keyed by nick, and `last_racks` by player, from 0.

    No two players have the same nick here, even if they do in the file.
    """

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


class _Players:
    """Tells the players of a record apart, even if they share a nick, as Quackle allows."""

    def __init__(self, names: dict[str, str]) -> None:
        self._names = names
        self._written_nicks: dict[str, str] = {}  # This maps each nick to the one in the file.
        self._totals: dict[str, int] = {}
        self._last_mover: str | None = None

    def add(self, argument: str) -> None:
        """Add the player of a #player line. If the nick is taken, it gains their number."""
        written_nick, _, full_name = argument.partition(" ")
        if not written_nick:
            raise InputError("a #player line needs a nick")
        if len(self._names) == _MAX_PLAYERS:
            raise InputError(f"a record has at most {_MAX_PLAYERS} players")
        nick = written_nick
        while nick in self._names:
            nick += f"_{len(self._names) + 1}"
        self._names[nick] = full_name or written_nick
        self._written_nicks[nick] = written_nick
        self._totals[nick] = 0

    def is_named(self, written_nick: str) -> bool:
        return written_nick in self._written_nicks.values()

    def assign(self, event: Event) -> Event:
        """Return the next event of the file, with the nick of the player that it belongs to."""
        nick = self._owner_of(event)
        self._totals[nick] = event.total
        if event.action in _TURN_ACTIONS:
            self._last_mover = nick
        return replace(event, nick=nick)

    def _owner_of(self, event: Event) -> str:
        nicks = list(self._names)
        last = nicks.index(self._last_mover) if self._last_mover else -1
        is_turn = event.action in _TURN_ACTIONS
        first = last + 1 if is_turn else last
        in_order = nicks[first:] + nicks[:first]
        candidates = [nick for nick in in_order if self._written_nicks[nick] == event.nick]
        if is_turn:
            return candidates[0]
        # A bonus or a penalty is usually the last mover's, but its total may show otherwise.
        fitting = (nick for nick in candidates if self._totals[nick] + event.score == event.total)
        return next(fitting, candidates[0])


def read_record(path: Path) -> Record:
    with open_file(path, "game record") as file:
        data = file.read(_MAX_BYTES + 1)
    if len(data) > _MAX_BYTES:
        raise InputError(f"{path} is too large for a game record")
    # The #character-encoding line is not needed, and is wrong once an editor converts the file.
    text = as_text(data, str(path), "game record", code_page="latin_1")
    try:
        return parse_record(content(text))
    except InputError as error:
        raise InputError(f"{path}: {error}") from None


def parse_record(text: str) -> Record:
    """Parse the text of a record, or raise an InputError that names the bad line."""
    record = Record()
    players = _Players(record.names)
    is_in_note = False
    # splitlines() is avoided because it would also split at Latin-1's 0x85.
    for number, raw_line in enumerate(re.split(r"\r\n?|\n", text), start=1):
        line = " ".join(re.split(r"[ \t\xa0]+", raw_line)).strip(" ")
        nick, _, rest = line[1:].partition(": ")
        try:
            if line.startswith("#"):
                pragma, _, argument = line.partition(" ")
                if re.fullmatch("#player[0-9]", pragma):
                    players.add(argument)
                else:
                    _check_game_is_known(pragma, argument)
                    _apply_pragma(record, pragma, argument)
                is_in_note = pragma in _MULTILINE_PRAGMAS
            elif line.startswith(">") and players.is_named(nick):
                record.events.append(players.assign(_read_event(number, nick, rest)))
                is_in_note = False
            elif line.startswith(">") and not is_in_note:
                raise InputError(f"no #player line before it names '{_quoted_name(nick)}'")
            elif line and not is_in_note:
                raise InputError("a line of GCG starts with > or #")
        except (InputError, LayoutError) as error:
            raise InputError(f"line {number}: {error}") from None
    if not record.names:
        raise InputError("it names no players, so it is no GCG record")
    return record


def _check_game_is_known(pragma: str, argument: str) -> None:
    """Raise InputError if a pragma shows that the game has tiles or a board that we lack."""
    quoted = _quoted_name(argument)
    if pragma == "#tile-distribution" and argument and not argument.lower().startswith("english"):
        raise InputError(f"the game's tiles are '{quoted}', and {_ONLY_ENGLISH}")
    if pragma == "#lexicon" and _OTHER_LEXICON.fullmatch(argument):
        raise InputError(f"the word list '{quoted}' is for another language, and {_ONLY_ENGLISH}")
    if pragma == "#board-layout" and argument == "SuperCrosswordGame":
        raise InputError(f"the game's board is 21x21, and only {SIDE}x{SIDE} is known")


def _apply_pragma(record: Record, pragma: str, argument: str) -> None:
    """Add to the record what a line that starts with `#` says. Unknown pragmas are ignored."""
    label, _, labelled_text = argument.partition(" ")
    if re.fullmatch("#rack[1-9]", pragma):
        _check_tiles_are_english(argument)
        record.last_racks[int(pragma[-1]) - 1] = argument.upper()
    elif pragma == "#description" and label == LAYOUT_LABEL:
        record.layout = Layout.from_line(labelled_text)
    elif pragma == f"#{LAYOUT_LABEL}":  # The first release wrote this.
        record.layout = Layout.from_line(argument)


def _read_event(number: int, nick: str, text: str) -> Event:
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
    with_english_tiles = _OTHER_TILE.sub("A", text)
    if any(pattern.fullmatch(with_english_tiles) for pattern in _PATTERNS.values()):
        _check_tiles_are_english(text)
    quoted = printable(text)[:_LONGEST_QUOTED_MOVE]
    raise InputError(f"'{quoted}' is no move; one is written RACK 8D WORD +12 34")


def _check_tiles_are_english(text: str) -> None:
    if tile := _OTHER_TILE.search(text):
        raise InputError(f"it has the tile '{printable(tile[0])}', and {_ONLY_ENGLISH}")


def _quoted_name(name: str) -> str:
    return printable(name)[:_LONGEST_QUOTED_NAME]

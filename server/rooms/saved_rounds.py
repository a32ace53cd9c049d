"""Works out whether a saved round can be loaded into a room, and who would play it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ...protocol.framing import encode_frame
from ...protocol.text import name_key
from ..errors import InputError
from ..game.interface import Game
from ..steps import Steps, run_to_end
from ..store.journal import Journal
from ..store.records import Entry, Event, SavedRound
from .members import Members
from .recorded_round import RecordedRound
from .seat import Seat, Status


@dataclass(frozen=True)
class ReplayedSave:
    """A saved round whose moves have been played again, so that a room can go on from it."""

    saved: SavedRound
    game: Game
    round: RecordedRound


def replay(saved: SavedRound, games: Mapping[str, Game], journal: Journal) -> Steps[ReplayedSave]:
    game = games.get(saved.game)
    if game is None:
        raise InputError(f"this server has no {saved.game}")
    return ReplayedSave(saved, game, (yield from RecordedRound.replay(game, saved, journal)))


@dataclass(frozen=True)
class LoadVote:
    """A saved round that is to replace the one in play, and those who have agreed to that."""

    choice: ReplayedSave
    proposer: str
    agreed: frozenset[str]

    def awaited(self, current: RecordedRound | None, members: Members) -> list[str]:
        """Return those who would lose a game in play, and have not agreed yet."""
        if not (current and current.can_save and current.has_new_moves):
            return []
        people = [seat.name for seat in members.with_status(Status.PLAYING) if not seat.bot]
        return [
            name for name in people if name not in self.agreed and not current.has_withdrawn(name)
        ]


def vote_to_load(earlier: LoadVote | None, seat: Seat, choice: ReplayedSave | None) -> LoadVote:
    """Return the vote once this seat has made its choice. None agrees to the earlier one."""
    if earlier and (choice is None or choice.saved == earlier.choice.saved):
        return replace(earlier, agreed=earlier.agreed | {seat.name})
    if choice is None:
        raise InputError("name the saved game; Ctrl-L or /saves lists them")
    return LoadVote(choice, seat.name, frozenset({seat.name}))


def seats_for(loaded: RecordedRound, members: Members) -> dict[Seat, Entry]:
    """Return the seat of each player who is still in the saved round, with how they joined it.

    Bots get new seats. Raises InputError if one of the people is not in the room.
    """
    return {
        _seat_for(name, entry, members): entry
        for name, entry in loaded.entrants.items()
        if entry["bot"] or not loaded.has_withdrawn(name)
    }


def check_file(saved: SavedRound, games: Mapping[str, Game]) -> None:
    """Raise InputError unless a round from a file is an unfinished game for one person.

    Anyone may have written the file, checksum and all, so any failure means that it is damaged.
    """
    try:
        trial = run_to_end(replay(saved, games, Journal())).round
        encode_frame(trial.round.view(_only_person(saved), trial.id, trial.elapsed(now=0.0)))
        is_playable = trial.can_save
    except Exception:
        is_playable = False
    if not is_playable:
        raise InputError("that saved game is damaged: its moves cannot be played again")


def hand_over(saved: SavedRound, seat: Seat) -> SavedRound:
    """Return a round from a file with whoever opened it in the place of whoever saved it."""
    saver = _only_person(saved)

    def renamed(name: str) -> str:
        if name == saver:
            return seat.name
        # If someone else in the game has the opener's name, the two swap names.
        return saver if name_key(name) == name_key(seat.name) else name

    events: list[Event] = []
    for old_event in saved.events:
        event = {**old_event, "player": renamed(old_event["player"])}
        if entry := event.get("joins"):
            event["joins"] = {
                **entry,
                "account": None if entry["bot"] else seat.account,
                "party": [renamed(name) for name in entry["party"]],
            }
        events.append(event)
    return replace(saved, events=events)


def _only_person(saved: SavedRound) -> str:
    """Return the one player who is no bot. Raises ValueError if there is not exactly one."""
    entries = {event["player"]: event["joins"] for event in saved.events if "joins" in event}
    [person] = [name for name, entry in entries.items() if not entry["bot"]]
    return str(person)


def _seat_for(name: str, entry: Entry, members: Members) -> Seat:
    seat = members.named(name)
    if entry["bot"]:
        if seat and not seat.bot:
            raise InputError(f"that game has a bot called {name}, and so is somebody here")
        return Seat(name, bot=entry["bot"])
    if seat and seat.peer and seat.name == name and entry["account"] in (None, seat.owner):
        return seat
    raise InputError(f"that game needs {name}, who is not in this room")

"""A room: who is in it, and the life of its rounds.

`Room` is the only writer of a room's state, including its seats. Others may read the state, and
call the public methods to change it. Its parts, such as `Match`, `Teams` and `renaming`, change
something only when it calls them. It names no game, reads no clock and queries no store: the time
is passed in, and changes go into the journal.

A round goes through these steps:

    _start_if_ready   Enough people are ready, and the dealer has a round.
    play, tick        People and bots move.
    pause, go_on      The host stops the clock and the moves for a while.
    _end_round        Time is up, everyone has finished or left, or the host has ended it.
    _wrap_up          The round is scored, and its results are sent. For a large round this goes on
                      in the server's backlog, and the next round waits for it.

Whenever someone comes, goes or changes status, `_on_seats_changed` takes the next step that is due.

A method refuses a request by raising InputError or ProtocolError, before it changes anything.
Any other exception is a bug. Where one could leave the round in a bad state, `_contain_faults` ends
the round, so that the room can go on and no other room suffers.

A change is stored, and shown in the roster, only after `_note_change`.
"""

import logging
import math
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from typing import Final, NamedTuple

from ...protocol.alphabet import Alphabet
from ...protocol.errors import Code, ProtocolError
from ...protocol.framing import Message
from ...protocol.messages import Chat, announcement, error
from ...protocol.text import counted, listing, printable
from ..backlog import Job
from ..errors import InputError, in_one_line
from ..game.interface import GHOST, Game
from ..steps import Steps, run_to_end
from ..store.journal import StoredState
from ..store.saves import SaveChange
from . import messages, renaming, saved_rounds
from .accepted_words import AcceptedWords
from .broadcasts import Broadcasts
from .context import ServerContext
from .dealer import Change, Dealer, loading_notice
from .match import Match
from .members import Members
from .moderation import Moderation
from .names import NameOwners
from .recorded_round import RecordedRound
from .saved_rounds import LoadVote, ReplayedSave
from .seat import Seat, Status, Visitor, new_token
from .settings import RoomSettings
from .snapshot import Snapshot, new_opening_id
from .teams import Teams, team_in_round

# How long a seat is kept for a client that has dropped.
SEAT_HOLD_SECONDS = 300
# How long the others wait for a dropped client that is known to come back by itself.
GRACE_SECONDS = 10
_IDLE_TICK_SECONDS = 1.0
# Once this many have joined a round and left again, latecomers wait for the next round.
_MAX_ENTRANTS_GONE = 1000

log = logging.getLogger(__name__)


class _WrapUp(NamedTuple):
    """A round that is over, and the job that scores it or sends its results."""

    round: RecordedRound
    job: Job[None]


class Room:
    def __init__(self, key: str, name: str, settings: RoomSettings, context: ServerContext) -> None:
        self.key: Final = key  # The lobby and the store know the room by this.
        self.name: Final = name
        self.members: Final = Members(context.limits.name)
        self._context = context
        self._broadcasts = Broadcasts(self.members)
        self._teams = Teams(self.members)
        self._moderation = Moderation(self._context.limits.name, {})
        self._tick_due_at = -math.inf
        # A suspended room stands still until somebody is back. That is so after a restart, and
        # when all the players of a round that can be saved have dropped. A pause is another
        # matter: it belongs to the round, and only the host ends it.
        self._is_suspended = False
        self._is_closed = False
        self._wrap_up: _WrapUp | None = None
        self._was_time_refunded = False  # If so, the players' clocks need setting.
        self._start_with(settings)

    def _start_with(self, settings: RoomSettings) -> None:
        # It tells this room's rounds from those of an earlier room that had the same name.
        self.opening_id = new_opening_id()
        self._dealer = Dealer(settings)
        self._match = Match.for_settings(settings)
        self._current: RecordedRound | None = None
        self._players_needed = settings.players_to_start
        self._start_forced_by: Seat | None = None  # Who has asked to start without the others.
        self._load_vote: LoadVote | None = None
        self._host_told_of_pause: Seat | None = None
        self._accepted = AcceptedWords()
        self._teams.deal(settings.teams)
        self._seat_ghosts()

    @property
    def settings(self) -> RoomSettings:
        return self._dealer.settings

    @property
    def game(self) -> Game:
        return self._dealer.settings.game

    @property
    def match(self) -> Match:
        return self._match

    @property
    def moderation(self) -> Moderation:
        return self._moderation

    @property
    def current(self) -> RecordedRound | None:
        """The round in play."""
        return self._current

    @property
    def alphabets(self) -> set[Alphabet]:
        """The languages of the round in play, of the next one, and of those after that."""
        in_play = [self._current.round.alphabet] if self._current else []
        return {*in_play, self.game.next_alphabet, self.game.alphabet}

    @property
    def is_loading_words(self) -> bool:
        """Whether a change of settings is waiting for its language."""
        return self._dealer.is_loading_words

    @property
    def tick_due_at(self) -> float:
        """When `tick` next has anything to do."""
        return self._tick_due_at

    @property
    def is_deserted(self) -> bool:
        """Whether nobody is here, and there is no round or lesson to come back to."""
        if self._current or (self.settings.has_lesson and self.members.absent_host):
            return False
        return not any(seat.is_present for seat in self.members)

    @property
    def latest_round(self) -> RecordedRound | None:
        """The round in play, or one that is being wrapped up. Its players' names are reserved."""
        return self._wrap_up.round if self._wrap_up else self._current

    @property
    def _reserved_names(self) -> Iterable[str]:
        """Someone who has left a round keeps their name until its standings are out."""
        return self.latest_round.entrants if self.latest_round else ()

    @property
    def wrapping_up(self) -> Job[None] | None:
        """The job that scores the last round and sends its results, until it is done."""
        return self._wrap_up.job if self._wrap_up else None

    def is_teacher(self, seat: Seat) -> bool:
        return self.settings.has_lesson and seat is self.members.rightful_host

    # Coming and going

    def check_entry(self, visitor: Visitor, owners: NameOwners) -> None:
        """Raise ProtocolError if the host has shut this visitor out."""
        is_closed = self.settings.is_closed_to_newcomers and not self.members.has_place_for(visitor)
        self._moderation.check_entry(visitor, self.name, is_closed=is_closed)
        if visitor.account is None and self._moderation.has_bans:
            # A guest who asks for "sam" may have been given "sam-2", and banned under that name.
            name = self.members.free_name(visitor.name, None, owners, self._reserved_names)
            self._moderation.check_guest_name(name, self.name)

    def add_person(self, visitor: Visitor, owners: NameOwners, now: float, *, watch: bool) -> Seat:
        seat = self._seat_for(visitor, owners)
        self._add_seat(seat)
        self._moderation.carry_over_mute(visitor, seat)
        self._restore_given_name(seat, visitor, now)
        if seat.status is Status.WATCHING and self.is_teacher(seat):
            watch = True  # They left while they were watching, and come back as they were.
        self.set_role(seat, visitor, now, watch=watch)
        return seat

    def set_role(self, seat: Seat, visitor: Visitor, now: float, *, watch: bool) -> None:
        """Make a person a player or a watcher. They keep their words, total and handicap."""
        seat.enter(watch=watch)
        if self._current and not seat.team and self._match.team_count == self.settings.teams:
            seat.team = self._current.team_of(seat.name)  # They may have been in this round.
        self._teams.place(seat, self.settings.teams)
        self._log("%s is watching" if watch else "%s joined", seat.name)
        self._connect(seat, visitor, now)

    def resume(self, seat: Seat, visitor: Visitor, now: float, *, by_key: bool) -> None:
        """Give a seat back to a client that has its token, or its owner's key."""
        if by_key:
            # The token changes, so that the old terminal cannot wake up and take the seat back.
            self._context.seat_index.remove(seat)
            seat.token = new_token()
            self._context.seat_index.add(seat, self.key)
        self._log("%s is back", seat.name)
        self._connect(seat, visitor, now)

    def drop(self, seat: Seat, now: float) -> None:
        """Note that a seat's connection was lost. The seat is kept for a while."""
        seat.disconnect(now, is_expected_back=seat.reconnects)
        self._log("%s disconnected", seat.name)
        with self._contain_faults():
            self._on_seats_changed(now)

    def leave(self, seat: Seat, now: float, *, is_remembered: bool = True) -> None:
        """Give up a seat. If it `is_remembered`, its total and handicap are kept for a while.

        So is the role of a lesson's host, so that one wrong key does not put a pupil in charge.
        """
        if self.settings.is_closed_to_newcomers:
            self._moderation.let_return(seat)
        self._log("%s left", seat.name)
        keeps_role = self.settings.has_lesson and self.members.would_pass_role_on(seat)
        self._vacate(
            seat,
            now,
            keeps_total=is_remembered and self._has_something_to_keep(seat),
            keeps_role=is_remembered and keeps_role,
        )

    def _vacate(self, seat: Seat, now: float, *, keeps_total: bool, keeps_role: bool) -> None:
        """Take a seat out of the room. Only someone with a key can have anything kept."""
        seat.disconnect(now, is_expected_back=False)
        seat.next_name = ""
        self._remove_seat(seat)
        if seat.account and (keeps_total or keeps_role):
            self.members.remember_departed(seat.account, seat)
            if keeps_role:
                self.members.hand_over(seat)
        self._lift_restrictions_if_no_host()
        with self._contain_faults():
            self._on_seats_changed(now)

    def _has_something_to_keep(self, seat: Seat) -> bool:
        if seat.handicap or seat.team or seat.name in self._match.totals:
            return True
        return self._wrap_up is not None and seat.name in self._wrap_up.round.entrants

    def reset(self, settings: RoomSettings, newcomer_name: str) -> None:
        """Start a deserted room again from its first round.

        Those who dropped keep their seats, except for a guest who has the newcomer's name. The
        host may be one of them, so the room stays closed and its chat stays off, if they were.
        """
        settings = replace(
            settings,
            allows_chat=self.settings.allows_chat,
            is_closed_to_newcomers=self.settings.is_closed_to_newcomers,
        )
        for bot in list(self.members.bots):
            self._remove_seat(bot)
        namesake = self.members.named(newcomer_name)
        if namesake and namesake.owner is None:
            self._remove_seat(namesake)
        self._dealer.close()
        self._start_with(settings)
        self._lift_restrictions_if_no_host()

    def add_starting_bots(self, owners: NameOwners) -> None:
        for level in self.settings.bots:
            self._seat_bot(level, owners)

    def _lift_restrictions_if_no_host(self) -> None:
        """Undo what hosts decided about people, once nobody is left who could undo it."""
        if self.members.rightful_host:
            return
        self._moderation = Moderation(self._context.limits.name, {})
        if self.settings.is_closed_to_newcomers or not self.settings.allows_chat:
            self._dealer.lift_restrictions()
            self._broadcasts.queue_details(self.members)

    def _send_welcome(self, seat: Seat, visitor: Visitor) -> None:
        max_name_length = self._context.limits.name
        seat.send(messages.welcome(self.name, self.settings, visitor, seat, max_name_length))

    def _connect(self, seat: Seat, visitor: Visitor, now: float) -> None:
        """Put a client in a seat and bring it up to date. Any client already there is dismissed."""
        self._context.seat_index.stop_holding(seat)
        displaced = seat.peer
        seat.connect(visitor)
        if displaced and displaced is not visitor.peer:
            displaced.dismiss(Code.SEAT_RESUMED, "your seat was taken over from another terminal")
        self._send_welcome(seat, visitor)
        with self._contain_faults():
            if self._is_suspended:
                self._end_suspension(now)
            self._end_round_if_out_of_time(now)
            self._broadcasts.queue_details([seat])
            if seat.is_on_results or self._broadcasts.owes_results_to(seat):
                self._resend_results(seat)
            if self._current:
                self._enter_round(self._current, seat, now)
                if self._current.is_paused:
                    # A client from before pauses existed shows only this.
                    seat.send(announcement("the round is paused"))
            elif self.game.has_words_to_load:
                seat.send(loading_notice(self.game))
            self._on_seats_changed(now)

    def _resend_results(self, seat: Seat) -> None:
        """Send a client that is back its results, before it is sent any later round."""
        self._broadcasts.queue_results([seat], with_round=True)
        if self._current:
            run_to_end(self._broadcasts.send_results(self._match))
        elif seat.last_round and not self._wrap_up:
            self._context.backlog.start(self._begin_wrapping_up(seat.last_round, [seat]))

    def _seat_for(self, visitor: Visitor, owners: NameOwners) -> Seat:
        """Return a new seat, or the one that the visitor's account left a short time ago."""
        account = visitor.account
        if account is None:
            name = self._give_name(visitor.name, None, owners)
            return Seat(name, guest_secret=visitor.guest_secret)
        for other in self._context.seat_index.owned_by(account.id):
            if other.counts_for_owner and self.members.named(other.name) is other:
                # The account is here already, so this is a second player at another terminal.
                return Seat(self._give_name(account.name, account.id, owners), owner=account.id)
        if account.id in self.members.departed:
            return self.members.departed.pop(account.id)
        name_in_round = self.latest_round.name_of(account.id) if self.latest_round else None
        name = name_in_round or self._give_name(account.name, account.id, owners)
        return Seat(name, owner=account.id, counts_for_owner=True)

    def _give_name(self, wanted: str, account: int | None, owners: NameOwners) -> str:
        name = self.members.free_name(wanted, account, owners, self._reserved_names)
        self._match.forget(name)  # Anything under this name was somebody else's.
        return name

    def _seat_bot(self, level: str, owners: NameOwners) -> Seat:
        bot = Seat(self._give_name(self.members.next_bot_name(), None, owners), bot=level)
        self._add_seat(bot)
        self._teams.place(bot, self.settings.teams)
        return bot

    def _seat_ghosts(self) -> None:
        """Seat the ghosts of the next round, in place of any others."""
        for bot in list(self.members.bots):
            if bot.bot == GHOST:
                self._remove_seat(bot)
        if solo := self.game.solo:
            for name in solo.ghosts:
                self._add_seat(Seat(name, bot=GHOST))

    def _add_seat(self, seat: Seat) -> None:
        self.members.add(seat)
        if not seat.bot:
            self._context.seat_index.add(seat, self.key)

    def _remove_seat(self, seat: Seat) -> None:
        self.members.remove(seat)
        self._context.seat_index.remove(seat)

    # What players ask for

    def ready(self, seat: Seat, now: float) -> None:
        with self._contain_faults():
            self._end_round_if_out_of_time(now)
            if seat.status is Status.WAITING:
                seat.get_ready(now)
                if self._current:
                    # The round was started without them, so they join it late.
                    self._enter_round(self._current, seat, now)
                self._on_seats_changed(now)

    def done(self, seat: Seat, now: float) -> None:
        if seat.status is Status.PLAYING and not self.game.seating.has_fixed_players:
            seat.finish()
            if self._current:
                self._current.note_done(seat.name, now)
            with self._contain_faults():
                self._on_seats_changed(now)

    def keep_playing(self, seat: Seat, now: float) -> None:
        """Take back `done`."""
        with self._contain_faults():
            self._end_round_if_out_of_time(now)
        current = self._current
        if current is None:
            raise InputError("no round is running")
        if seat.status not in (Status.PLAYING, Status.DONE):
            raise InputError("you are not playing in this round")
        if current.round.has_finished(seat.name):
            raise InputError("you have nothing left to do in this round")
        seat.start_playing()
        current.note_back_in(seat.name)
        with self._contain_faults():
            seat.send(messages.players_view(current, seat, self._match, now))
            self._on_seats_changed(now)

    def start_now(self, seat: Seat, now: float) -> None:
        """Start as soon as there is a deal, with those who are ready. The rest can join late.

        It also ends a pause, since the role of host may pass to a client that has no other way.
        """
        if self._current:
            if seat is self.members.host:
                self.go_on(seat, now)
            return
        starting = set(self.members.ready_people())
        if seat.status is not Status.WATCHING:
            starting.add(seat)
        if not starting:
            raise InputError("nobody is ready yet, and you are only watching")
        if len(starting) < self.members.people_needed(self.game.seating, starting):
            raise InputError(f"{self.game.name} needs another player; wait for one, or add a bot")
        self._start_forced_by = seat
        self.ready(seat, now)
        with self._contain_faults():
            self._on_seats_changed(now)

    def share_seat(self, seat: Seat, party: list[str], now: float) -> None:
        seat.party = party
        later = ", from the next game" if self._current else ""
        self._announce(f"{seat.name} shares a terminal with {', '.join(party) or 'nobody'}{later}")
        with self._contain_faults():
            self._on_seats_changed(now)

    def chat(self, seat: Seat, text: str) -> None:
        self.members.send_to_all(Chat(type="chat", name=seat.name, text=text))

    # What the host asks for

    def pause(self, host: Seat, now: float) -> None:
        with self._contain_faults():
            self._end_round_if_out_of_time(now)
        current = self._current
        if current is None:
            raise InputError("no round is running")
        if not current.round.can_pause:
            raise InputError("this round cannot be paused")
        if not current.is_paused:
            current.pause(now)
            self._host_told_of_pause = host
            self._show_pause_or_its_end(current, f"{host.name} paused the round", now)

    def go_on(self, host: Seat, now: float) -> None:
        """End the pause, if there is one."""
        current = self._current
        if current and current.is_paused:
            current.end_pause()
            if not self._is_suspended:
                current.start_clock(now)
            self._show_pause_or_its_end(current, f"{host.name} ended the pause", now)

    def end_early(self, host: Seat, now: float) -> None:
        """End the round as if its time were up. One that can be saved is adjourned instead."""
        if self._current is None:
            raise InputError("no round is running")
        self._record_decision(f"{host.name} ended the round")
        with self._contain_faults():
            self._end_round_for_all(self._current, now)

    def _show_pause_or_its_end(self, current: RecordedRound, news: str, now: float) -> None:
        with self._contain_faults():
            self._log("%s", news)
            self._broadcasts.send_clock(current, self._match, self.game.seating, now)
            self._announce(news)
            self._on_seats_changed(now)

    def _tell_new_host_of_pause(self) -> None:
        host = self.members.host
        if host and host.peer and host is not self._host_told_of_pause:
            self._host_told_of_pause = host
            host.send(announcement("you are the host, so your /start ends the pause"))

    def add_bot(self, host: Seat, level: str, owners: NameOwners) -> None:
        bot = self._seat_bot(level, owners)
        self._note_change()
        later = ", for the next round" if self._current else ""
        self._announce(f"{host.name} added {bot.name} ({level} bot){later}")

    def remove_member(self, host: Seat, seat: Seat, now: float) -> None:
        if seat is host:
            raise InputError("you cannot remove yourself; leave instead")
        if seat.bot and seat.status is Status.PLAYING and self.game.seating.has_fixed_players:
            raise InputError(f"{seat.name} cannot be removed until this game is over")
        self._send_away(host, seat, "removed", now)

    def ban(self, host: Seat, seat: Seat, now: float) -> None:
        """Remove a person, with any other seats of their key, and keep them out."""
        self._moderation.ban(seat)
        for other in list(self.members):
            if other is seat or other.shares_key_with(seat):
                self._send_away(host, other, "banned", now)

    def _send_away(self, host: Seat, seat: Seat, verb: str, now: float) -> None:
        peer = seat.peer
        self._moderation.forbid_return(seat)
        self._log("%s was %s by %s", seat.name, verb, host.name)
        # A stand-in must not gain the role for good by removing the host.
        self._vacate(seat, now, keeps_total=False, keeps_role=seat is self.members.absent_host)
        self._announce(f"{host.name} {verb} {seat.name}")
        if peer:
            peer.dismiss(Code.REMOVED, f"the host, {host.name}, {verb} you from the room")

    def unban(self, host: Seat, typed_name: str) -> None:
        name = self._moderation.unban(typed_name)
        self._record_decision(f"{host.name} lifted the ban on {name}")

    def set_muted(self, host: Seat, seat: Seat, *, muted: bool) -> None:
        if muted:
            self._moderation.mute(seat)
        else:
            self._moderation.unmute(seat)
        self._record_decision(f"{host.name} {'muted' if muted else 'unmuted'} {seat.name}")

    def hand_over(self, host: Seat, seat: Seat, now: float) -> None:
        self.members.hand_over(seat)
        self._record_decision(f"{host.name} made {seat.name} the host", new_host=seat.name)
        with self._contain_faults():
            self._on_seats_changed(now)

    def _record_decision(self, news: str, new_host: str | None = None) -> None:
        self._note_change()
        self._log("%s", news)
        message = announcement(news)
        if new_host:
            message["host"] = new_host
        self.members.send_to_all(message)

    def set_handicap(self, host: Seat, seat: Seat, handicap: str, now: float) -> None:
        seat.handicap = handicap
        later = ", from the next round" if self._current else ""
        self._announce(f"{host.name} set {seat.name}'s handicap to {handicap or 'none'}{later}")
        with self._contain_faults():
            self._on_seats_changed(now)

    def set_team(self, host: Seat, seat: Seat, team: int) -> None:
        count = self.settings.team_count
        if not count:
            raise InputError("there are no teams; the setting 'teams' makes some")
        if not 1 <= team <= count:
            raise InputError(f"the teams are 1 to {count}")
        if seat.status is Status.WATCHING:
            raise InputError(f"{seat.name} is only watching")
        seat.team = team
        self._note_change()
        later = ", from the next round" if self._is_in_round(seat) else ""
        self._announce(f"{host.name} put {seat.name} in Team {team}{later}")

    def _is_in_round(self, seat: Seat) -> bool:
        return self._current is not None and seat.name in self._current.entrants

    def configure(self, change: Change) -> None:
        """Propose a change of settings. It is answered once a round has been dealt with it."""
        self._dealer.propose(change)
        with self._contain_faults():
            self._decide_changes()
        self._tick_due_at = -math.inf

    def _decide_changes(self) -> None:
        if self._wrap_up:
            return  # The results belong to the settings that the round had.
        game_name, alphabet = self.game.name, self.game.alphabet
        for change, refusal in self._dealer.decide_changes(self._check_can_play):
            if refusal:
                change.by.send(error(Code.BAD_SETTING, printable(str(refusal)), fatal=False))
                continue
            if self.game.name != game_name:
                game_name = self.game.name
                self._adapt_seats_to_game()
            if "teams" in change.values:
                self._teams.deal(self.settings.teams)
            if not self.settings.is_closed_to_newcomers:
                self._moderation.forget_who_may_return()
            self._note_change()
            self._send_details_to_all()
            is_mid_round = self._current is not None
            self._announce(
                messages.describe_change(change, self.settings, is_mid_round=is_mid_round)
            )
            if self.game.is_english_only and not alphabet.is_english:
                self._announce(f"{game_name} is played in English only")
            alphabet = self.game.alphabet
            change.by.send({"type": "configured"})

    def _check_can_play(self, game: Game) -> None:
        """Raise InputError if the room cannot change to this game just now."""
        for alphabet in (game.next_alphabet, game.alphabet):
            for seat in self.members:
                if seat.visitor and not seat.visitor.can_play_in(alphabet):
                    raise InputError(
                        f"{seat.name}'s client is too old for {alphabet.name}; "
                        "they must first upgrade it, or leave"
                    )
        name = game.shown_name
        if name != self.game.shown_name and self._context.censor.objects_to(name):
            raise InputError(f"the name '{name}' is not allowed here; give it another")
        if game.name == self.game.name:
            return
        if self._current:
            raise InputError("the game can change only between rounds; /end ends this one")
        for seat in self.members:
            if seat.peer and game.name not in seat.games:
                raise InputError(f"{seat.name}'s client cannot show {game.name}")

    def _adapt_seats_to_game(self) -> None:
        """After a change of game, clear what belonged to the old one. Bots stay if they can."""
        for seat in self.members.with_departed():
            if not self.settings.has_lesson:  # A lesson goes on later, with its handicaps.
                seat.handicap = ""
            seat.party = ()
        bots = self.game.bots
        for seat in list(self.members.bots):
            if seat.bot == GHOST or bots is None:
                self._remove_seat(seat)
            elif seat.bot not in bots.levels:
                seat.bot = bots.usual_level

    # Renaming

    def rename(self, host: Seat, seat: Seat, name: str, owners: NameOwners, now: float) -> None:
        renaming.check_name(seat, name, self.members, owners, self._reserved_names)
        seat.next_name = name
        self._moderation.remember_name(seat, name)
        later = ", once this round is over" if self._must_keep_name(seat) else ""
        self._record_decision(f"{host.name} renamed {seat.name} to {name}{later}")
        with self._contain_faults():
            self._rename_those_who_are_free(now)

    def _restore_given_name(self, seat: Seat, visitor: Visitor, now: float) -> None:
        name = self._moderation.name_given_to(visitor)
        if name and self.members.can_rename(seat, name, self._reserved_names):
            if seat.account:
                # The seat may have the given name already, from the round that it was in.
                seat.own_name = visitor.seat_name
            seat.next_name = name
            self._moderation.remember_name(seat, name)
            self._rename_those_who_are_free(now)

    def _must_keep_name(self, seat: Seat) -> bool:
        return self._wrap_up is not None or self._is_in_round(seat)

    def _rename_those_who_are_free(self, now: float) -> None:
        for seat in self.members.awaiting_names():
            if not self._must_keep_name(seat) and self._take_next_name(seat):
                is_shown_round = seat.status is Status.WATCHING or self.game.seating.is_public
                if self._current and is_shown_round:
                    self._enter_round(self._current, seat, now)

    def _take_next_name(self, seat: Seat) -> bool:
        """Rename a seat, and return whether its client was sent a new `welcome`.

        An older client forgets the room when it is welcomed, so it must be sent everything again.
        """
        self._note_change()
        if not renaming.take_next_name(seat, self.members, self._match) or seat.visitor is None:
            return False
        self._send_welcome(seat, seat.visitor)
        self._broadcasts.queue_details([seat])
        return True

    # Starting a round

    def _start_if_ready(self, now: float) -> None:
        if self._current or self._wrap_up or self._is_closed or not self._dealer.is_ready:
            return
        ready = self.members.ready_people()
        if len(ready) < self.members.people_needed(self.game.seating, ready):
            return
        is_forced = self._start_forced_by is not None and self._start_forced_by.peer is not None
        are_all_ready = len(ready) >= max(
            self._players_needed, self.members.count_present_players()
        )
        if is_forced or (are_all_ready and not self._is_teacher_not_playing):
            self._deal(ready, now)

    @property
    def _is_teacher_not_playing(self) -> bool:
        """Whether a lesson's host is watching or away. Rounds then wait for `start_now`."""
        teacher = self.members.rightful_host
        if teacher is None or not self.settings.has_lesson:
            return False
        return teacher.status is Status.WATCHING or not teacher.is_present

    def _deal(self, ready: list[Seat], now: float) -> None:
        self._seat_ghosts()
        game = self.game
        form = self.settings.form()
        try:
            dealt = self._dealer.take_round()
        except InputError as failure:
            self._log("could not deal a round: %s", failure)
            self._stop_waiting_to_start()
            for seat in ready:
                seat.wait_for_next_round()
                seat.send(error(Code.DEAL_FAILED, str(failure), fatal=False))
            return
        finally:
            # Taking a round clears any setting that was for that round only.
            if self.game is not game and self.settings.form() != form:
                self._broadcasts.queue_details(self.members)
        self._start_round(RecordedRound.begin(game, dealt, self._context.journal, now), now)

    def _stop_waiting_to_start(self) -> None:
        self._players_needed = 1
        self._start_forced_by = None
        self._note_change()

    def _start_round(self, current: RecordedRound, now: float) -> None:
        self._stop_waiting_to_start()
        self._set_current(current)
        if not self._match.continues_with(self.settings):
            self._match = Match.for_settings(self.settings)
        number = self._match.start_round()
        self._accepted.open_round_id = None
        if self._accepted.words_in(current.round.alphabet):
            steps = self._allow_accepted_words(current, now)
            self._context.backlog.start(self._job("adding the accepted words", steps))

        seating = self.game.seating
        # A round that was loaded has its players already.
        if seating.has_fixed_players and not current.entrants:
            for seat, party in self.members.line_up(seating, number):
                current.join(seat.name, seat.entry() | {"party": party}, now)
        for seat in self.members:
            is_ready = seat.status is Status.READY and (seat.peer or seat.bot)
            if is_ready or seat.status is Status.WATCHING or seating.is_public:
                self._enter_round(current, seat, now)
        if self.members.bots:
            self._context.backlog.start(self._job("preparing the bots", current.prepare_bots()))
        self._log("round %d began with %s", number, counted(len(current.entrants), "player"))

    def _set_current(self, current: RecordedRound) -> None:
        self._current = current
        if current.is_turn_based:
            self._context.live_deals.add(current.deal_id)

    def _enter_round(self, current: RecordedRound, seat: Seat, now: float) -> None:
        """Show the round to a seat, and make it a player if it is waiting to be and may be."""
        seat.is_on_results = False
        entry = current.entrants.get(seat.name)
        is_entrant = entry is not None and entry["account"] in (None, seat.owner)
        has_no_place = self.game.seating.has_fixed_players and not is_entrant
        if seat.status is Status.WATCHING or has_no_place:
            seat.send(current.view(None, self._match, now))
            return
        if seat.status in (Status.WAITING, Status.READY):
            if not is_entrant and len(current.entrants) >= len(self.members) + _MAX_ENTRANTS_GONE:
                return
            seat.start_playing()
            team = team_in_round(current, self._match.team_count, seat, self.settings.teams)
            current.join(seat.name, seat.entry(team), now)
            if is_entrant and current.round.has_finished(seat.name):
                seat.finish()
        if seat.address:
            current.client_address = seat.address
        seat.send(messages.players_view(current, seat, self._match, now))

    # Moves

    async def prepare(self, seat: Seat, move: Message) -> None:
        """Do the slow work that a move needs before `play`, such as finding a hint."""
        if self._current and not self._current.is_paused and seat.status is Status.PLAYING:
            self._current.client_address = seat.address
            await self._current.round.prepare(seat.name, move, seat.address)

    def play(self, seat: Seat, move: Message, now: float) -> None:
        """Send exactly one reply to a move. Raises ProtocolError instead if it is malformed.

        Every guess comes through here, so this uses `try`, which is cheaper than `_contain_faults`.
        """
        current = self._current
        try:
            if (
                current is None
                or now >= current.deadline
                or current.is_paused
                or seat.status is not Status.PLAYING
                or move.get("round") not in (None, current.id)
            ):
                self._end_round_if_out_of_time(now)
                seat.send(self._reply_outside_round(seat, move))
                return
            reply, has_changed = current.play(seat.name, move, now)
            seat.send(reply)
        except ProtocolError:
            raise
        except Exception as fault:
            self._fail(fault)
            seat.send(self.game.refuse(move, "the round is over"))
            return
        if has_changed:
            try:
                self._after_move(current, seat.name, now)
            except Exception as fault:
                self._fail(fault)

    def _reply_outside_round(self, seat: Seat, move: Message) -> Message:
        last = self._wrap_up.round if self._wrap_up else seat.last_round
        return messages.reply_outside_round(self.game, self._current, last, self._match, seat, move)

    def _after_move(self, current: RecordedRound, mover: str, now: float) -> None:
        self._broadcasts.queue_roster(progress_only=True)
        self._tick_due_at = min(self._tick_due_at, self._broadcasts.due_at)
        if current.is_turn_based:
            # It may be a bot's turn now. Nobody has agreed to give up this new position.
            self._tick_due_at = -math.inf
            self._load_vote = None
        if self.game.seating.is_public:
            self._broadcasts.send_round(current, self._match, now)
        if current.round.has_finished(mover):
            for seat in self.members.with_status(Status.PLAYING):
                if current.round.has_finished(seat.name):
                    seat.finish()
            self._on_seats_changed(now)

    # Ending a round

    def _on_seats_changed(self, now: float) -> None:
        """Start, end or suspend the round, if the seats now call for that."""
        self._note_change()
        current = self._current
        if current is None:
            self._start_if_ready(now)
            return
        if current.is_paused:
            self._tell_new_host_of_pause()
        statuses = set()
        for seat in self.members:
            if seat.bot or current.has_withdrawn(seat.name):
                continue
            if seat.status is Status.PLAYING and seat.is_present:
                return
            statuses.add(seat.status)
        # Anyone still playing has dropped. They are waited for unless someone else has finished,
        # and always during a pause.
        if Status.PLAYING not in statuses or (Status.DONE in statuses and not current.is_paused):
            self._end_round(current)
        elif current.can_save:
            self._is_suspended = True
            current.stop_clock(now)

    def _end_round_if_out_of_time(self, now: float) -> None:
        # Wrapping up is left for later, so that the reply to a late move comes before the results.
        if self._current and now >= self._current.deadline:
            self._end_round_for_all(self._current, now)

    def _end_round_for_all(self, current: RecordedRound, now: float) -> None:
        for seat in self.members:
            if seat.status is Status.PLAYING and seat.is_present:
                current.note_done(seat.name, now)
        self._end_round(current, defer=True)

    def _end_round_now(self) -> None:
        """End any round, and wrap it up however long that takes."""
        if self._current:
            self._end_round(self._current)
        if self._wrap_up:
            self._wrap_up.job.run_to_end()

    def _end_round(self, finished: RecordedRound, *, defer: bool = False) -> None:
        """End the round and start to wrap it up. One that can be saved is adjourned instead."""
        if finished.can_save:
            self._adjourn(finished)
            return
        audience = self.members.audience(self.game.seating, finished.entrants)
        # Whoever came during a pause has not been sent the round.
        self._broadcasts.queue_results(audience, with_round=finished.is_paused)
        self._clear_round()
        job = self._begin_wrapping_up(finished, audience)
        if defer:
            self._context.backlog.add(job)
        else:
            self._context.backlog.start(job)

    def _begin_wrapping_up(self, finished: RecordedRound, audience: list[Seat]) -> Job[None]:
        job = self._job("wrapping up a round", self._wrap_up_steps(finished, audience))
        self._wrap_up = _WrapUp(finished, job)
        return job

    def _wrap_up_steps(self, finished: RecordedRound, audience: list[Seat]) -> Steps[None]:
        """Score a round, unless that was done before, and send the results that are queued."""
        try:
            if finished.match_standing is None:
                yield from self._score(finished, audience)
                yield from finished.prepare_results()
                for seat in self.members.awaiting_names():
                    if self._take_next_name(seat) and self._broadcasts.owes_results_to(seat):
                        self._broadcasts.queue_results([seat], with_round=True)
            yield from self._broadcasts.send_results(self._match)
        finally:
            # After a fault, the round's moves are kept all the same.
            self._context.journal.close_round(finished.id)
            self._broadcasts.cancel_results()
            self._wrap_up = None
            self._tick_due_at = -math.inf

    def _score(self, finished: RecordedRound, audience: list[Seat]) -> Steps[None]:
        """Put a round into the history and the match."""
        # Bots get the rest of their time, so that stopping early is no way to beat them.
        yield from finished.prepare_bots()
        for bot in list(self.members.bots):
            if bot.name in finished.entrants and not finished.round.has_finished(bot.name):
                yield from finished.play_bot(bot.name, bot.bot, math.inf)
        # Where the players are fixed, leaving does not keep the round off one's record.
        if self.game.seating.has_fixed_players:
            stayed = set(finished.entrants)
        else:
            stayed = {seat.name for seat in audience}
        is_locked = bool(self.settings.password_hash)
        feats = {} if self._match.is_endless else (yield from finished.round.feats())
        scores = yield from finished.end(stayed, self.name, self.opening_id, is_locked=is_locked)
        self._accepted.open_round_id = finished.id
        finished.match_standing = self._match.add_round(
            scores,
            finished.teams(),
            self.members.all_names(),
            feats,
            is_cooperative=finished.round.is_cooperative,
        )
        self._log("round %d ended", self._match.rounds_started)
        for seat in audience:
            seat.last_round = finished
            seat.name_in_last_round = seat.name
            seat.is_on_results = True
        self._note_change()

    def _adjourn(self, unfinished: RecordedRound) -> None:
        """Save the round, and take it out of the match and the history."""
        unfinished.autosave()
        self._context.journal.drop_round(unfinished.id)
        self._clear_round()
        self._log("round %d was adjourned", self._match.rounds_started)
        self._match.take_back_round()
        self.members.send_to_all({"type": "adjourned", "round": unfinished.id})

    def _clear_round(self) -> None:
        if self._current:
            if self._current.is_turn_based:
                self._context.live_deals.discard(self._current.deal_id)
            self._current.end_pause()
            self._is_suspended = False
            self._load_vote = None
        self._current = None
        is_public = self.game.seating.is_public
        for seat in self.members:
            # Someone who was ready but got no place has been watching since, so is asked again.
            has_watched = is_public and seat.status is Status.READY
            if has_watched or seat.status in (Status.PLAYING, Status.DONE):
                seat.wait_for_next_round()
        self._note_change()

    # Disputed words

    def accept(self, host: Seat, word: str, now: float) -> None:
        """Make a word of the last round count, and send its results again."""
        if self._wrap_up:
            raise InputError("the results are still being worked out; try again in a moment")
        finished = self._accepted.add(word, host.last_round)
        self._record_decision(f"{host.name} accepted {finished.round.alphabet.upper(word)}")
        job = self._job("amending a round", self._amend(finished, word, now))
        self._wrap_up = _WrapUp(finished, job)
        self._context.backlog.start(job)

    def _amend(self, finished: RecordedRound, word: str, now: float) -> Steps[None]:
        assert finished.match_standing
        try:
            changes = yield from finished.accept(word, now)
            new_names = {
                seat.name_in(finished): seat.name
                for seat in self.members.with_departed()
                if seat.last_round is finished
            }
            finished.match_standing = self._match.amend_round(
                finished.match_standing, changes, finished.teams(), new_names
            )
            self._note_change()
            if not self._match.is_endless:
                # This comes second, so that no commit has the new scores without the new totals.
                feats = yield from finished.round.feats()
                finished.match_standing = self._match.amend_feats(
                    finished.match_standing, feats, new_names
                )
                self._note_change()
            yield from finished.prepare_results()
            yield from self._broadcasts.send_amended(finished)
            yield from self._broadcasts.send_results(self._match)  # For any who came back.
        finally:
            self._wrap_up = None
            self._tick_due_at = -math.inf

    def _allow_accepted_words(self, current: RecordedRound, now: float) -> Steps[None]:
        for word in self._accepted.words_in(current.round.alphabet):
            if self._current is current:
                current.allow(word, now)
                yield

    # Saved games

    def round_to_save(self, seat: Seat) -> RecordedRound:
        """Return the round in play. Raises InputError unless this seat can save it."""
        if self._current and self._current.can_save and seat.status is Status.PLAYING:
            return self._current
        raise InputError("you are in no game that can be saved")

    def save(self, seat: Seat, change: SaveChange) -> None:
        self._context.journal.change_save(change)
        if self.settings.allows_chat and not self._moderation.is_muted(seat):
            name = self._context.censor.mask(change.name)
            self._announce(f"{seat.name} saved the game as '{name}'")
        else:
            # The save's name would be a way to chat.
            self._announce(f"{seat.name} saved the game")

    def autosave(self) -> bool:
        """Save the round in play if it can be saved, and return whether it could."""
        with self._contain_faults():
            if self._current and self._current.can_save:
                self._current.autosave()
                return True
        return False

    def ask_to_load(self, seat: Seat, choice: ReplayedSave | None, now: float) -> None:
        """Load a saved round, once all who would lose a game have asked for the same one.

        If `choice` is None, the seat agrees to the round that someone else has asked for.
        """
        vote = saved_rounds.vote_to_load(self._load_vote, seat, choice)
        if awaited := vote.awaited(self._current, self.members):
            self._load_vote = vote
            self._announce(
                f"{seat.name} wants to load a saved game. To agree, {listing(awaited)}: /load"
            )
        else:
            self.load(vote.choice, now)
            self._announce(f"{vote.proposer} loaded a saved game")

    def load(self, replayed: ReplayedSave, now: float) -> None:
        """Continue a saved round. Any round in play is adjourned, and the bots are replaced."""
        current = self._current
        game, loaded = replayed.game, replayed.round
        if self._dealer.has_changes or self._wrap_up or (current and not current.can_save):
            raise InputError("that has to wait until this round is over")
        self._check_can_play(game)
        is_played_here = current is not None and current.deal_id == loaded.deal_id
        if loaded.deal_id in self._context.live_deals and not is_played_here:
            raise InputError("that game is being played in another room")
        players = saved_rounds.seats_for(loaded, self.members)

        with self._contain_faults():
            if current:
                self._adjourn(current)
            if game.name != self.game.name:
                self._dealer.close()
                self._dealer = Dealer(
                    replace(self.settings.with_other_game(game), client_address=None)
                )
                self._adapt_seats_to_game()
                self._send_details_to_all()
            for bot in list(self.members.bots):
                self._remove_seat(bot)
            for seat, entry in players.items():
                seat.get_ready(now)
                seat.party = entry.get("party", ())
                if seat.bot:
                    self._add_seat(seat)
                # A person may have been watching until now, and so have no team either.
                self._teams.place(seat, self.settings.teams)
            loaded.continue_from(replayed.saved, now)
            self._start_round(loaded, now)

    # Time

    def tick(self, now: float) -> None:
        """Do whatever has become due. There is no need to call this before `tick_due_at`."""
        self._tick_due_at = now + _IDLE_TICK_SECONDS  # This stands if there is a fault.
        with self._contain_faults():
            self._end_round_if_out_of_time(now)
            if self._was_time_refunded:
                self._announce_refund(now)
            has_bot_moved = False
            if self._current and not self._is_suspended and not self._current.is_paused:
                self._context.journal.record_clock()
                has_bot_moved = self._advance_round(self._current, now)
            self._stop_waiting_for_absent(now)
            self._rename_those_who_are_free(now)
            self._decide_changes()
            self._start_if_ready(now)
            self._send_broadcasts(now)
            # A bot makes only so many moves in a tick, so it may have more that are due.
            self._tick_due_at = now if has_bot_moved else self._next_tick(now)

    def refund_time(self, seconds: float) -> None:
        """Give back time in which nobody could move, or come back. The next tick tells the room."""
        if self._current:
            self._current.refund_time(seconds)
        for seat in self.members.with_departed():
            seat.extend_hold(seconds)
        self._was_time_refunded = True
        self._tick_due_at = -math.inf

    def _announce_refund(self, now: float) -> None:
        self._was_time_refunded = False
        if self._current and not self._current.is_paused:
            self._note_change()
            self._broadcasts.send_clock(self._current, self._match, self.game.seating, now)

    def _advance_round(self, current: RecordedRound, now: float) -> bool:
        """Play the bots' moves and the timed events that are due. Return whether a bot moved."""
        elapsed = current.elapsed(now)
        has_bot_moved = False
        for bot in self.members.bots:
            if bot.status is Status.PLAYING and run_to_end(
                current.play_bot(bot.name, bot.bot, elapsed)
            ):
                has_bot_moved = True
                self._after_move(current, bot.name, now)
        # A bot's move may have ended the round.
        if self._current is current:
            for player in current.apply_timed_events(now, self.members.is_playing):
                self._after_move(current, player, now)
        return has_bot_moved

    def _stop_waiting_for_absent(self, now: float) -> None:
        absent = [seat for seat in self.members if not seat.peer and not seat.bot]
        grace = math.inf if self._is_suspended else GRACE_SECONDS
        for seat in absent:
            if now - seat.dropped_at >= SEAT_HOLD_SECONDS:
                self.leave(seat, now, is_remembered=False)
            elif seat.is_present and now - seat.dropped_at >= grace:
                seat.stop_being_awaited()
                self._on_seats_changed(now)
        for account, seat in list(self.members.departed.items()):
            if now - seat.dropped_at >= SEAT_HOLD_SECONDS:
                self.members.forget_departed(account)
                self._lift_restrictions_if_no_host()
                self._note_change()

    def _end_suspension(self, now: float) -> None:
        self._is_suspended = False
        if self._current:
            self._current.start_clock(now)
        # The others' time to come back starts now.
        for seat in self.members:
            seat.restart_hold(now)

    def _next_tick(self, now: float) -> float:
        is_waiting_for_deal = self._current is None and not self._dealer.is_ready
        if is_waiting_for_deal or self._dealer.has_changes:
            return now
        round_due_at = self._current.due_at() if self._current else math.inf
        return min(now + _IDLE_TICK_SECONDS, round_due_at, self._broadcasts.due_at)

    # Telling the members and the log

    def _announce(self, text: str) -> None:
        self.members.send_to_all(announcement(text))

    def _send_details_to_all(self) -> None:
        self._broadcasts.queue_details(self.members)
        self._broadcasts.send_details(self.name, self.settings)

    def _send_broadcasts(self, now: float) -> None:
        self._broadcasts.send_details(self.name, self.settings)
        if now >= self._broadcasts.roster_due_at:
            for_a_game = self.members.people_needed(self.game.seating, self.members)
            needed = max(self._players_needed, for_a_game)
            match = self._match
            if not self.latest_round and not match.suits(self.settings):
                match = Match.for_settings(self.settings)  # The old totals no longer count.
            steps = self._broadcasts.send_roster(
                self._current,
                match,
                self._moderation,
                needed,
                now,
                needs_host=self.settings.has_lesson,
            )
            self._context.backlog.start(self._job("sending the roster", steps))

    def _job(self, name: str, steps: Steps[None]) -> Job[None]:
        def contained() -> Steps[None]:
            with self._contain_faults():
                yield from steps

        return Job(f"[{self.name}] {name}", contained())

    def _log(self, template: str, *values: object) -> None:
        log.info(f"[%s] {template}", self.name, *values)

    # Storing, restoring and closing

    def restore(self, snapshot: Snapshot) -> None:
        """Fill a new room from a snapshot. It is suspended until somebody comes back."""
        self.opening_id = snapshot.opening_id
        self._players_needed = snapshot.players_needed
        self._accepted = snapshot.accepted
        self._match = snapshot.match
        if snapshot.current:
            self._set_current(snapshot.current)
            run_to_end(snapshot.current.prepare_bots())
        for seat in snapshot.seats:
            self._add_seat(seat)
        self._moderation = Moderation(self._context.limits.name, snapshot.moderation)
        for seat in snapshot.departed:
            if seat.owner:
                self.members.remember_departed(seat.owner, seat)
        for seat in self.members.with_departed():
            if seat.name == snapshot.chosen_host:
                self.members.hand_over(seat)
        if snapshot.current and snapshot.is_current_over:
            self._end_round_now()
        self._is_suspended = True
        self._note_change()

    def close(self) -> None:
        """End any round and send its results. The room is then deleted from the store."""
        self._is_closed = True
        with self._contain_faults():
            self._end_round_now()
        self._dealer.close()
        self._note_change()

    def stop_dealing(self) -> None:
        """Stop the room's background work, and leave it in the store for the next start."""
        self._dealer.close()

    def _note_change(self) -> None:
        """Have the next commit store the room, and the next tick send its roster."""
        self._context.journal.room_changed(self.key, self._stored_state)
        self._broadcasts.queue_roster()
        self._tick_due_at = -math.inf

    def _stored_state(self) -> StoredState | None:
        if self._is_closed:
            return None
        # Until it has been scored, a round that is over must still outlast a crash.
        unscored = None
        if self._wrap_up and self._wrap_up.round.match_standing is None:
            unscored = self._wrap_up.round
        snapshot = Snapshot(
            name=self.name,
            opening_id=self.opening_id,
            settings=self.settings,
            players_needed=self._players_needed,
            match=self._match,
            current=self._current or unscored,
            is_current_over=unscored is not None,
            seats=list(self.members),
            departed=list(self.members.departed.values()),
            chosen_host=self.members.chosen_host.name if self.members.chosen_host else None,
            moderation=self._moderation.to_stored(),
            accepted=self._accepted,
        )
        try:
            return snapshot.to_stored()
        except Exception as fault:
            # This room will not outlast a restart, but the commit goes ahead for the others.
            log.error("[%s] could not be stored: %s", self.name, in_one_line(fault))
            return None

    # Faults

    @contextmanager
    def _contain_faults(self) -> Iterator[None]:
        try:
            yield
        except Exception as fault:
            self._fail(fault)

    def _fail(self, fault: Exception) -> None:
        """Recover from a bug by ending the round, with results if they can still be made."""
        log.error("[%s] failed: %s", self.name, in_one_line(fault))
        if current := self._current:
            try:
                self._end_round_now()
            except Exception as second_fault:
                log.error("[%s] failed to end its round: %s", self.name, in_one_line(second_fault))
                self._context.journal.close_round(current.id)
        self._clear_round()
        for seat in self.members.with_status(Status.READY):
            seat.wait_for_next_round()
        notice = "the server met a fault in this room, and ended its round"
        self.members.send_to_all(error(Code.ROOM_FAULT, notice, fatal=False))

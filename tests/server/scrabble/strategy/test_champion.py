"""Tests the bot that simulates, with a small budget so that the tests are quick."""

from dataclasses import replace
from itertools import count
from random import Random

import pytest

from netboggle.protocol.scrabble.board import EMPTY_BOARD, Play
from netboggle.protocol.scrabble.tiles import without
from netboggle.server import kernel
from netboggle.server.dictionary import BACKENDS, FASTEST
from netboggle.server.dictionary.lexicon import Lexicon
from netboggle.server.scrabble import layouts
from netboggle.server.scrabble.rules import Position, full_bag
from netboggle.server.scrabble.strategy import bots, self_play, simulation
from netboggle.server.scrabble.strategy.engine import Engine
from netboggle.server.scrabble.strategy.inference import likely_leaves
from netboggle.server.scrabble.strategy.player_view import LastPlay, PlayerView

from support.scrabble import WORDS, board_with
from support.table import InlineWorkerPool

pytestmark = pytest.mark.skipif(not kernel.AVAILABLE, reason="this install has no C kernel")
STANDARD = layouts.shipped()


@pytest.fixture(autouse=True)
def small_budget(monkeypatch):
    monkeypatch.setattr(simulation, "_MAX_DEALS", 48)


def lexicon_of(words):
    return Lexicon(sorted(words), BACKENDS[FASTEST])


@pytest.mark.parametrize("others", [["expert"], ["easy", "champion"]])
def test_it_plays_a_whole_game(others):
    *_, end = self_play.positions(lexicon_of(WORDS), STANDARD, ["champion", *others], Random(1))
    assert end.is_played_out
    assert end.scores[0] > 0


def test_it_cannot_see_the_other_rack_or_the_bag():
    position = Position(full_bag(Random(1))).with_another_player().with_another_player()
    hidden = (position.racks[1] + position.bag)[::-1]
    other = replace(position, racks=(position.rack, hidden[:7]), bag=hidden[7:])
    assert PlayerView.of(position, STANDARD) == PlayerView.of(other, STANDARD)


def test_it_blocks_where_expert_scores(monkeypatch):
    """OX scores most, but AH takes the A that the opponent's ZYZZYVA needs."""
    lexicon = lexicon_of(["ox", "ah", "zyzzyva"])
    monkeypatch.setattr(PlayerView, "unseen", "VVYYZZZV")
    board = board_with(r1=".......A", r8=".............O")
    view = PlayerView(board, STANDARD, "HIIIIIX", bag_size=1, player_count=2, lead=20)
    assert bots.expert(lexicon, view).word == "OX"
    block = bots.champion(lexicon, view)
    assert (block.position, block.word) == ("1H", "AH")


def test_a_slow_machine_stops_at_the_deadline():
    view = PlayerView(EMPTY_BOARD, STANDARD, "AACHOST", 86, 2)
    seconds = count()
    choice = simulation.best_choice(Engine(lexicon_of(WORDS).fastest, view), seconds.__next__)
    assert isinstance(choice, Play)
    assert next(seconds) == 3


def test_it_infers_that_a_better_play_was_not_possible():
    played = Play(112, False, "AT", 4, "AT")
    last_play = LastPlay(played, EMPTY_BOARD)
    view = PlayerView(played.on(EMPTY_BOARD), STANDARD, "EEEEEEE", 84, 2, last_play=last_play)
    kept = likely_leaves(Engine(lexicon_of(["at", "ax", "tax"]).fastest, view), Random(1))
    assert kept
    assert all(len(leave) == 5 and not without(leave, view.unseen) for leave in kept)
    assert not any("X" in leave for leave in kept)


def test_the_chance_of_winning_grows_with_the_lead_and_as_the_bag_empties():
    chance = simulation.chance_of_winning
    assert chance(0, 80) < 0.5 < chance(60, 80) < chance(60, 10) < chance(60, 0) <= 1
    assert chance(0, 0) == 0.5
    assert chance(-(10**6), 50) == 0


async def test_its_worker_starts_once_while_a_person_thinks_and_has_only_its_jobs(
    deal, table, monkeypatch
):
    jobs = []

    async def run_thinking(pool, client_address, job, *arguments):
        jobs.append(job)
        return await pool.run(client_address, job, *arguments)

    monkeypatch.setattr(InlineWorkerPool, "run_thinking", run_thinking)
    [ana] = await deal(ana="CATEEEE", bots=["champion", "greedy"])
    await table.settle()
    assert jobs == [bots.warm_up_champion]
    ana.lays("8H", "CAT")
    await table.settle(), await table.settle()
    assert len(ana.last("round")["turns"]) == 3
    assert jobs == [bots.warm_up_champion, bots.champion]

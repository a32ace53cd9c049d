"""Any run of joining, leaving, guessing, dropping, restarting and waiting, against a model."""

import asyncio
import shutil
import tempfile
from collections import defaultdict
from pathlib import Path

from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, invariant, precondition, rule

from support import ON_BOARD1
from support.table import Table

NAMES = st.sampled_from(["ana", "bo", "cy"])
WHO = st.integers(0, 5)


class Evening(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.folder, self.runner = Path(tempfile.mkdtemp()), asyncio.Runner()
        self.table = Table(self.folder)
        self.runner.run(self.table.open())
        self.online, self.offline = [], []
        self.accepted = defaultdict(list)  # By round and name.
        self.sent = defaultdict(list)  # By token: each guess's fields, and its verdict.
        self.checked = defaultdict(int)  # By player, how many of their messages.
        self.next_id = 0

    def teardown(self):
        self.do(self.table.close)
        self.runner.close()
        shutil.rmtree(self.folder)

    def do(self, action):
        async def in_the_loop():
            return action()

        return self.runner.run(in_the_loop())

    def pick(self, number):
        return self.online[number % len(self.online)]

    @rule(
        name=NAMES,
        has_key=st.booleans(),
        room=st.sampled_from(["main", "den"]),
        patient=st.booleans(),
    )
    def join(self, name, has_key, room, patient):
        key = name if has_key else None
        self.online.append(
            self.do(lambda: self.table.join(name, key=key, room=room, reconnects=patient))
        )

    @precondition(lambda self: self.online)
    @rule(who=WHO, action=st.sampled_from(["ready", "start_now", "done"]))
    def act(self, who, action):
        self.do(lambda: self.pick(who).does(action))

    @precondition(lambda self: self.online)
    @rule(who=WHO, action=st.sampled_from(["leave", "drop"]))
    def go(self, who, action):
        self.online.remove(player := self.pick(who))
        self.do(lambda: player.does(action))
        if action == "drop":
            self.offline.append(player)

    @precondition(lambda self: self.offline)
    @rule(who=WHO)
    def reconnect(self, who):
        player = self.offline.pop(who % len(self.offline))
        self.online.append(self.do(player.comes_back))

    @precondition(lambda self: self.online)
    @rule(who=WHO, words=st.lists(st.sampled_from([*ON_BOARD1, "dead", "zz"]), max_size=4))
    def guess(self, who, words):
        player = self.pick(who)
        for word in words if player.all("round") else ():
            self.next_id += 1
            fields = {"word": word, "id": self.next_id, "round": player.last("round")["id"]}
            verdict = self.do(lambda fields=fields: player.guess(**fields))
            mine = self.accepted[fields["round"], player.seat.name]
            if verdict.get("reason") != "round_over":
                assert (verdict.get("reason") == "repeated") == (word in mine)
            mine += [word] * verdict["valid"]
            self.sent[player.seat.token].append((fields, verdict))

    @precondition(lambda self: self.online)
    @rule(who=WHO)
    def send_again(self, who):
        player = self.pick(who)
        for fields, first in self.sent[player.seat.token][-4:]:
            again = self.do(lambda fields=fields: player.guess(**fields))
            if first.get("reason") == "round_over":  # They may have come back into the round since.
                accepted = self.accepted[fields["round"], player.seat.name]
                if again["valid"] and fields["word"] not in accepted:
                    accepted.append(fields["word"])
            elif again != first:
                rounds_since = player.room.current, player.seat.last_round
                is_long_gone = fields["round"] not in [each.id for each in rounds_since if each]
                assert again["reason"] == "round_over"
                assert is_long_gone or not first["valid"]

    @rule(seconds=st.sampled_from([0.125, 1, 11, 100, 301]))
    def wait(self, seconds):
        self.runner.run(self.table.wait(seconds))

    @rule()
    def kill_and_restart(self):
        self.runner.run(self.table.restart())
        self.online, self.offline = [], self.offline + self.online

    @invariant()
    def nothing_is_lost_doubled_or_given_away(self):
        for player in self.online:
            for message in player.inbox[self.checked[player] :]:
                mine = self.accepted[message.get("round", message.get("id")), player.seat.name]
                if message["type"] == "round":
                    assert message["found"] == mine
                    assert 0 <= message["seconds_left"] <= 180
                elif message["type"] == "results":
                    assert message["found"] == sorted(mine)
                elif message["type"] == "error":
                    raise AssertionError(message)
                if message["type"] not in ("results", "verdict"):
                    assert not [w for w in ON_BOARD1 if w not in mine and f"'{w}'" in repr(message)]
            self.checked[player] = len(player.inbox)

    @invariant()
    def nobody_shares_a_seat_or_a_name(self):
        places = [(player.room.key, player.seat.name.casefold()) for player in self.online]
        assert len(set(places)) == len(places)
        assert all(player.seat.peer is player for player in self.online)


TestEvening = Evening.TestCase
TestEvening.settings = settings(max_examples=40, stateful_step_count=50)

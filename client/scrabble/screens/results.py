"""The screen after a game: the standings, and each of the player's turns beside the best play."""

from ....protocol.scrabble.messages import Reviewed, Standing
from ... import phrases
from ...net.client import Client
from ...screens.after_round import KEYS, AfterRound
from ...screens.screen import Mouse
from ...screens.text import Line, Page, Size, fit, plain, spread, to_height, with_pane, wrapped
from ...view import View
from .. import wording
from ..view import ScrabbleView, read_placed
from . import menus
from .board import Marks, draw_board

_NARROWEST_PANE = 20
_DETAIL_LINES = 4


class ResultsScreen(AfterRound):
    uses_mouse = True

    def __init__(self, view: View, client: Client, finished: ScrabbleView) -> None:
        super().__init__(view, client)
        self._round, self._menus = finished, menus.for_results(view)
        self._review = finished.results["review"]
        self._chosen: int | None = None  # None shows the final board.
        self._shows_best = True

    def wanted_keys(self) -> set[str]:
        return {*KEYS, "tab", "up", "down", "c-l", *self._menus.keys()}

    def takes_text(self) -> bool:
        return False

    def escape(self) -> bool:
        return self._menus.close()

    def press(self, key: str, typed: str) -> str:
        if key in self._menus.keys():  # noqa: SIM118
            item = self._menus.press(key)
            return item.line if item else ""
        if key == "c-l":
            return menus.LOAD.line
        if key in KEYS:
            self.go_on(key)
        elif key == "tab":
            self._shows_best = not self._shows_best
        else:
            stops = [None, *range(len(self._review))]
            step = 1 if key == "down" else -1
            self._chosen = stops[(stops.index(self._chosen) + step) % len(stops)]
        return ""

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        item = self._menus.click(x, y) if action is Mouse.PRESS else None
        return item.line if item else typed

    def draw(self, size: Size, typed: str, now: float) -> Page:
        finished, me = self._round, self.view.name
        won = plain(wording.winner(finished, me), "good heading")
        title = menus.title(self._menus, [won, plain(finished.results["ending"])], me, size.width)
        room = Size(size.width, size.height - 2 - min(_DETAIL_LINES, size.height // 6))
        squares, marks = self._board()
        drawn = draw_board(squares, finished.layout, marks, room)
        beside_it = Size(size.width, len(drawn.lines))
        body = with_pane(drawn.lines, beside_it, self._pane, _NARROWEST_PANE) or self._pane(room)
        chat = self.latest_chat(size.width, 1)
        lines = [title, *body, *[[]] * (size.height >= 24), *self._detail(size.width)]
        hints = [("↑↓", "review")] * bool(self._review)
        if self._chosen is not None:
            hints.append(("Tab", "yours" if self._shows_best else "the best"))
        top = self._menus.over(to_height(lines, size.height - 1 - len(chat))) + chat
        return Page(top, [self.footer("play again", hints, size.width)])

    def _board(self) -> tuple[str, Marks]:
        finished = self._round
        if self._chosen is None:
            return finished.board, Marks()
        reviewed = self._review[self._chosen]
        squares, play = finished.board_before(reviewed["turn"]), finished.plays[reviewed["turn"]]
        if self._shows_best:
            play = reviewed["best"] and read_placed(reviewed["best"])
        return squares, Marks(play.new_on(squares) if play else {})

    def _pane(self, room: Size) -> list[Line]:
        lines = [self._standing(row, room.width) for row in self._round.results["standings"]]
        if self._review:
            half = (room.width - 2) // 2
            lines += [[], plain(f"  {'PLAYED':{half}} BEST", "heading")]
            height = max(1, room.height - len(lines))
            first = max(0, (self._chosen or 0) - height + 1)
            shown = enumerate(self._review[first : first + height], start=first)
            lines += [self._review_row(each, half, index == self._chosen) for index, each in shown]
        return to_height(lines, room.height)

    def _standing(self, row: Standing, width: int) -> Line:
        name = plain(f"{row['rank']} {row['name']}", "me" * (row["name"] == self.view.name))
        note = "resigned" if row["resigned"] else phrases.percent(row["percent"])
        return spread(name, [("faint", note), ("heading", f"{row['score']:5}")], width)

    def _review_row(self, reviewed: Reviewed, half: int, is_chosen: bool) -> Line:
        turn, best = self._round.turns[reviewed["turn"]], reviewed["best"]
        play = turn.get("play")
        word, score = (play["word"], play["score"]) if play else (turn["kind"], 0)
        mine = spread(plain(word, "chosen" * is_chosen), plain(str(score)), half)
        if best and best["score"] > score:
            theirs = spread(plain(best["word"]), plain(str(best["score"])), half - 1)
        else:
            theirs = plain("✓" + " hinted" * reviewed["hinted"], "good")
        return [("key", "> " if is_chosen else "  "), *fit(mine, half + 1), *theirs]

    def _detail(self, width: int) -> list[Line]:
        finished = self._round
        if self._chosen is None:
            return [plain(wording.standing_line(row)) for row in finished.results["standings"]]
        shown = "the best play" if self._shows_best else "what was played"
        text = wording.review_line(finished, self._review[self._chosen])
        return [*wrapped(text, width), plain(f"The board has {shown} in [brackets].", "faint")]

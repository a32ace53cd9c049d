"""The screen after a game: the standings, and each of the player's turns beside the best play."""

from ....protocol.scrabble.messages import Reviewed, Standing
from ... import phrases
from ...net.client import Client
from ...screens.results import NEXT_ROUND_KEYS, ResultsScreen
from ...screens.screen import Mouse
from ...screens.text import Line, Page, Size, fit, plain, spread, to_height, with_pane, wrapped
from ...view import View
from .. import wording
from ..view import ScrabbleView, read_placed
from . import menus
from .board import Marks, draw_board

_MIN_PANE_WIDTH = 20
_MAX_DETAIL_LINES = 4
_MIN_HEIGHT_FOR_GAP = 24


class ScrabbleResultsScreen(ResultsScreen):
    uses_mouse = True

    def __init__(self, view: View, client: Client, finished: ScrabbleView) -> None:
        super().__init__(view, client)
        self._round = finished
        self._menu_bar = menus.results_menu_bar(view)
        self._review = finished.results["review"]
        self._chosen: int | None = None  # An index into the review. None shows the final board.
        self._shows_best = True  # The board shows the best play, and not the one that was made.

    # Input.

    def wanted_keys(self) -> set[str]:
        return {*NEXT_ROUND_KEYS, "tab", "up", "down", "c-l", *self._menu_bar.wanted_keys()}

    def takes_text(self) -> bool:
        return False

    def escape(self) -> bool:
        return self._menu_bar.close()

    def press(self, key: str, typed: str) -> str:
        if key in self._menu_bar.wanted_keys():
            item = self._menu_bar.press(key)
            return item.typed if item else ""
        if key == "c-l":
            return menus.LOAD.typed
        if key in NEXT_ROUND_KEYS:
            self.press_next_round_key(key)
        elif key == "tab":
            self._shows_best = not self._shows_best
        else:
            choices = [None, *range(len(self._review))]
            step = 1 if key == "down" else -1
            self._chosen = choices[(choices.index(self._chosen) + step) % len(choices)]
        return ""

    def point(self, action: Mouse, x: int, y: int, typed: str) -> str:
        item = self._menu_bar.click(x, y) if action is Mouse.PRESS else None
        return item.typed if item else typed

    # Drawing.

    def draw(self, size: Size, typed: str, now: float) -> Page:
        detail_height = min(_MAX_DETAIL_LINES, size.height // 6)
        body_height = size.height - detail_height - 2  # The title and the footer have a line each.
        lines = [self._draw_title(size.width), *self._draw_body(Size(size.width, body_height))]
        if size.height >= _MIN_HEIGHT_FOR_GAP:
            lines.append([])
        lines += self._draw_details(size.width)

        chat = self.latest_chat(size.width, 1)
        top = self._menu_bar.draw_over(to_height(lines, size.height - len(chat) - 1))
        return Page(top + chat, [self._draw_footer(size.width)])

    def _draw_title(self, width: int) -> Line:
        winner = plain(wording.winner(self._round, self.view.name), "good heading")
        ending = plain(self._round.results["ending"])
        return menus.draw_title(self._menu_bar, [winner, ending], self.view.name, width)

    def _draw_body(self, space: Size) -> list[Line]:
        """Draw the board and the pane or, if they do not both fit, only the pane."""
        squares, marks = self._board_and_marks()
        board = draw_board(squares, self._round.layout, marks, space).lines
        both = with_pane(board, Size(space.width, len(board)), self._draw_pane, _MIN_PANE_WIDTH)
        return both or self._draw_pane(space)

    def _board_and_marks(self) -> tuple[str, Marks]:
        finished = self._round
        if self._chosen is None:
            return finished.board, Marks()
        reviewed = self._review[self._chosen]
        squares = finished.board_before(reviewed["turn"])
        if self._shows_best:
            play = read_placed(reviewed["best"]) if reviewed["best"] else None
        else:
            play = finished.plays[reviewed["turn"]]
        return squares, Marks(trial_tiles=play.new_on(squares) if play else {})

    def _draw_pane(self, space: Size) -> list[Line]:
        lines = [self._draw_standing(row, space.width) for row in self._round.results["standings"]]
        if self._review:
            column_width = (space.width - 2) // 2
            lines += [[], plain(f"  {'PLAYED':{column_width}} BEST", "heading")]
            height = max(1, space.height - len(lines))
            first = max(0, (self._chosen or 0) - height + 1)
            for index, reviewed in enumerate(self._review[first : first + height], start=first):
                is_chosen = index == self._chosen
                lines.append(self._draw_review_row(reviewed, column_width, is_chosen=is_chosen))
        return to_height(lines, space.height)

    def _draw_standing(self, row: Standing, width: int) -> Line:
        name = plain(f"{row['rank']} {row['name']}", "me" if row["name"] == self.view.name else "")
        note = "resigned" if row["resigned"] else phrases.percent(row["percent"])
        return spread(name, [("faint", note), ("heading", f"{row['score']:5}")], width)

    def _draw_review_row(self, reviewed: Reviewed, column_width: int, *, is_chosen: bool) -> Line:
        turn = self._round.turns[reviewed["turn"]]
        play = turn.get("play")
        word = play["word"] if play else turn["kind"]
        score = play["score"] if play else 0
        played = spread(plain(word, "chosen" if is_chosen else ""), plain(str(score)), column_width)

        best = reviewed["best"]
        if best and best["score"] > score:
            comparison = spread(plain(best["word"]), plain(str(best["score"])), column_width - 1)
        else:
            comparison = plain("✓ hinted" if reviewed["hinted"] else "✓", "good")
        return [("key", "> " if is_chosen else "  "), *fit(played, column_width + 1), *comparison]

    def _draw_details(self, width: int) -> list[Line]:
        finished = self._round
        if self._chosen is None:
            return [plain(wording.standing_line(row)) for row in finished.results["standings"]]
        shown = "the best play" if self._shows_best else "what was played"
        text = wording.review_line(finished, self._review[self._chosen])
        return [*wrapped(text, width), plain(f"The board has {shown} in [brackets].", "faint")]

    def _draw_footer(self, width: int) -> Line:
        hints = []
        if self._review:
            hints.append(("↑↓", "review"))
        if self._chosen is not None:
            hints.append(("Tab", "yours" if self._shows_best else "the best"))
        return self.footer("play again", hints, width)

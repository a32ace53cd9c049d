"""The screen after a game: the standings, and each of the player's turns beside the best move."""

from ....protocol.alphabet import A_TO_Z
from ....protocol.scrabble.board import Play
from ....protocol.scrabble.messages import Rated, Reviewed, Standing
from ... import phrases
from ...net.client import Client
from ...screens.drawing.text import (
    Line,
    Page,
    Size,
    fit,
    plain,
    spread,
    to_height,
    with_pane,
    wrapped,
)
from ...screens.panes.definition import draw_definition
from ...screens.results import NEXT_ROUND_KEYS, ResultsScreen
from ...screens.screen import Mouse
from ...view import View
from .. import review, wording
from ..review import Ranking
from ..view import ScrabbleView, read_placed
from . import menus
from .board import Marks, draw_board

_MIN_PANE_WIDTH = 20
_MAX_DETAIL_LINES = 4
_MIN_WIDTH_FOR_TABLE = 76
_RANKING_KEY = "c-r"
_MIN_HEIGHT_FOR_GAP = 24


class ScrabbleResultsScreen(ResultsScreen):
    uses_mouse = True
    allows_slashes = True

    def __init__(self, view: View, client: Client, finished: ScrabbleView) -> None:
        super().__init__(view, client)
        self._round = finished
        self._menu_bar = menus.results_menu_bar(view)
        self._review = finished.results["review"]
        self._chosen: int | None = None  # An index into the review. None shows the final board.
        self._shows_best = True  # The board shows the best play, and not the one that was made.
        self._ranking = review.usual_ranking(self._review)
        self._has_worth = self._ranking is Ranking.WORTH
        self._costliest = review.costliest(self._review)
        self._words_asked: set[str] = set()

    # Input.

    def wanted_keys(self) -> set[str]:
        keys = {*NEXT_ROUND_KEYS, "tab", "up", "down", "c-l", *self._menu_bar.wanted_keys()}
        if self._has_worth:
            keys.add(_RANKING_KEY)
        return keys

    def intercept_text(self, text: str, typed: str) -> str | None:
        self._menu_bar.close()  # Otherwise the Enter after this text would choose an item.
        return None

    def escape(self) -> bool:
        return self._menu_bar.close()

    def press(self, key: str, typed: str) -> str:
        if key in self._menu_bar.wanted_keys():
            item = self._menu_bar.press(key)
            return item.typed if item else typed
        if key == "enter" and typed:
            return self.send_chat(typed)
        if key == "c-l":
            return menus.LOAD.typed
        if key in NEXT_ROUND_KEYS:
            self.press_next_round_key(key)
        elif key == "tab":
            self._shows_best = not self._shows_best
        elif key == _RANKING_KEY:
            self._ranking = Ranking.SCORE if self._ranking is Ranking.WORTH else Ranking.WORTH
        else:
            choices = [None, *range(len(self._review))]
            step = 1 if key == "down" else -1
            self._chosen = choices[(choices.index(self._chosen) + step) % len(choices)]
        return typed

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
        chat = self.latest_chat(size.width, 1)
        top_height = size.height - len(chat) - 1
        lines += self._draw_details(Size(size.width, max(1, top_height - len(lines))))

        top = self._menu_bar.draw_over(to_height(lines, top_height))
        page = Page(top + chat, [self._draw_footer(size.width)])
        return self.with_chat_line(page, typed, size.width)

    def _draw_title(self, width: int) -> Line:
        winner = plain(wording.winner(self._round, self.view.name_in_round), "good heading")
        ending = plain(self._round.results["ending"])
        name = plain(phrases.round_name(self._round) if self.view.is_past else "")
        return menus.draw_title(self._menu_bar, [name, winner, ending], self.view.name, width)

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
        play = self._play_in_view(reviewed)
        return squares, Marks(trial_tiles=play.new_on(squares) if play else {})

    def _play_in_view(self, reviewed: Reviewed) -> Play | None:
        if not self._shows_best:
            withdrawn = self._round.turns[reviewed["turn"]].get("withdrawn")
            return read_placed(withdrawn) if withdrawn else self._round.plays[reviewed["turn"]]
        if self._ranking is Ranking.WORTH:
            best = reviewed["by_worth"]["best"].get("play")
        else:
            best = reviewed["best"]
        return read_placed(best) if best else None

    def _draw_pane(self, space: Size) -> list[Line]:
        lines = [self._draw_standing(row, space.width) for row in self._round.results["standings"]]
        if self._review:
            lines += [[], self._draw_review_heading(space.width)]
            height = max(1, space.height - len(lines))
            first = max(0, (self._chosen or 0) - height + 1)
            for index in range(len(self._review))[first : first + height]:
                lines.append(self._draw_review_row(index, space.width))
        return to_height(lines, space.height)

    def _draw_standing(self, row: Standing, width: int) -> Line:
        is_mine = row["name"] == self.view.name_in_round
        name = plain(f"{row['rank']} {row['name']}", "me" if is_mine else "")
        note = "resigned" if row["resigned"] else phrases.percent(row["percent"])
        return spread(name, [("faint", note), ("heading", f"{row['score']:5}")], width)

    def _draw_review_heading(self, width: int) -> Line:
        if self._ranking is Ranking.WORTH:
            best = spread(plain("BEST", "heading"), plain("COST", "heading"), _best_width(width))
        else:
            best = plain("TOP SCORE", "heading")
        return [*fit(plain("    PLAYED", "heading"), width - _best_width(width)), *best]

    def _draw_review_row(self, index: int, width: int) -> Line:
        reviewed = self._review[index]
        is_chosen = index == self._chosen
        turn = self._round.turns[reviewed["turn"]]
        name = review.name_of_move_made(turn, reviewed)
        score = str(turn["play"]["score"]) if "play" in turn else "0"
        if "withdrawn" in turn:
            # In the score's column, "off" still shows when a long word is cut short.
            name, score = name.rsplit(maxsplit=1)
        style = "bad" if "phonies" in reviewed else ""
        word = plain(name, "chosen" if is_chosen else style)
        start = [("key", ">" if is_chosen else " "), ("faint", f"{index + 1:2} ")]
        played = spread(start + word, plain(f"{score} "), width - _best_width(width))
        return played + self._draw_comparison(index, _best_width(width))

    def _draw_comparison(self, index: int, width: int) -> Line:
        """Draw the better move that there was, or else a tick."""
        reviewed = self._review[index]
        if self._ranking is Ranking.WORTH:
            by_worth = reviewed["by_worth"]
            if not review.was_best(reviewed):
                cost = plain(f"{by_worth['cost']:.1f}", "bad" if index in self._costliest else "")
                return spread(plain(review.short_name(by_worth["best"])), cost, width)
        elif not review.was_top_score(self._round.turns[reviewed["turn"]], reviewed):
            best = reviewed["best"]
            return spread(plain(best["word"]), plain(str(best["score"])), width) if best else []
        return plain("✓ hinted" if reviewed["hinted"] else "✓", "good")

    def _draw_details(self, space: Size) -> list[Line]:
        finished = self._round
        if self._chosen is None:
            lines = [plain(wording.standing_line(row)) for row in finished.results["standings"]]
            if self._has_worth:
                lines += wrapped(review.costliest_line(finished), space.width)
                lines += wrapped(review.WORTH_EXPLAINED, space.width, "faint")
            return lines

        reviewed = self._review[self._chosen]
        if self._ranking is Ranking.SCORE:
            lines = wrapped(review.score_line(finished, reviewed), space.width)
            shown = "the top score" if self._shows_best else "what was played"
            lines.append(plain(f"The board has {shown} in [brackets].", "faint"))
        elif space.width >= _MIN_WIDTH_FOR_TABLE:
            lines = self._draw_worth_table(reviewed)
        else:
            lines = wrapped(review.worth_line(finished, reviewed), space.width)
        play = self._play_in_view(reviewed)
        if play and play.word.upper() not in reviewed.get("phonies", ()):
            lines += self._draw_meaning(play.word, Size(space.width, space.height - len(lines)))
        return lines

    def _draw_worth_table(self, reviewed: Reviewed) -> list[Line]:
        made, best = reviewed["by_worth"]["made"], reviewed["by_worth"]["best"]
        finished = self._round
        turn = finished.turns[reviewed["turn"]]
        rack = f"With {reviewed['rack']}"
        if finished.is_terminal_shared:
            rack = f"{rack}, {finished.name_of(turn['player'])}"
        headings = "SCORE  KEEPS    WORTH" + ("  TO WIN" if "chance" in made else "")
        name = review.name_of_move_made(turn, reviewed)
        if placed := turn.get("play") or turn.get("withdrawn"):
            name = f"{placed['position']} {name}"
        shows_play = self._play_in_view(reviewed) is not None
        lines = [
            [*fit(plain(rack, "heading"), 28), ("faint", headings)],
            _draw_rated("Played", name, made, is_on_board=shows_play and not self._shows_best),
            _draw_rated(
                "Best", review.full_name(best), best, is_on_board=shows_play and self._shows_best
            ),
        ]
        if note := review.challenge_note(turn, reviewed):
            lines.append(plain(note))
        return lines

    def _draw_meaning(self, word: str, space: Size) -> list[Line]:
        """Draw what a word means. The server is asked once, and nothing is drawn until it says."""
        word = word.lower()
        senses = self.view.definitions.get((A_TO_Z, word))
        if senses is None and word not in self._words_asked:
            self._words_asked.add(word)
            self.client.send({"type": "define", "word": word, "any_word": True})
        return draw_definition(word, senses, space, f"{word.upper()} ") if senses else []

    def _draw_footer(self, width: int) -> Line:
        hints = []
        if self._review:
            hints.append(("↑↓", "review"))
        if self._chosen is not None:
            hints.append(("Tab", "yours" if self._shows_best else "the best"))
        if self._has_worth:
            hints.append(("Ctrl-R", "by score" if self._ranking is Ranking.WORTH else "by worth"))
        return self.footer("play again", hints, width)


def _best_width(pane_width: int) -> int:
    """Return the width of the review's second column."""
    return (pane_width - 3) // 2


def _draw_rated(label: str, name: str, move: Rated, *, is_on_board: bool) -> Line:
    """Draw one row of the table that compares two moves by worth."""
    score = move["play"]["score"] if "play" in move else 0
    figures = f"{score:5}  {move['kept']:7}{move['worth']:7.1f}{review.chance_text(move):>8}"
    note = "  [on the board]" if is_on_board else ""
    return [("faint", f"{label:8}"), *fit(plain(name), 20), ("", figures), ("faint", note)]

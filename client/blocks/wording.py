"""The race's wording that line mode and the screens share."""

from collections.abc import Sequence

from ...protocol.blocks.messages import Figures
from ...protocol.blocks.puzzle import Block, Puzzle, label
from ...protocol.text import clock, counted, listing
from .. import phrases
from .view import RaceView


def tray_lines(puzzle: Puzzle, blocks: Sequence[Block]) -> list[str]:
    """Draw the tray as text, with each block's letter in every cell that it covers."""
    letters = {cell: label(number) for number, block in enumerate(blocks) for cell in block.cells()}
    lines = []
    for row in range(puzzle.height):
        cells = [letters.get((row, column), ".") for column in range(puzzle.width)]
        lines.append("  " + " ".join(cells))
    return lines


def goal_line(puzzle: Puzzle) -> str:
    def describe(goal: Block) -> str:
        letters = [
            label(number) for number, block in enumerate(puzzle.blocks) if block.shape == goal.shape
        ]
        which = letters[0] if len(letters) == 1 else f"a {goal.height}x{goal.width} block"
        return f"{which} to row {goal.row + 1}, column {goal.column + 1}"

    return f"Get the top-left corner of {listing([describe(goal) for goal in puzzle.goal])}."


def winner(finished: RaceView, my_name: str) -> str:
    """Return who won the race or the match or, for a lone player, whether they solved it."""
    rows = finished.results["standings"]
    is_solved = bool(rows) and rows[0]["seconds"] is not None
    if len(rows) > 1:
        if phrases.is_match_over(finished.results):
            return phrases.who_wins_match(finished.results, my_name)
        if not is_solved:
            return "nobody solved it"
        return phrases.who_wins([row["name"] for row in rows if row["rank"] == 1], my_name)
    if not is_solved:
        return "not solved"
    is_perfect = rows[0]["moves"] == finished.fewest_moves and not rows[0]["hints"]
    return "solved in the fewest moves!" if is_perfect else "solved"


def performance(row: Figures) -> str:
    """Return how one player did, such as "12 moves in 0:45, 1 hint"."""
    hints = f", {counted(row['hints'], 'hint')}" if row["hints"] else ""
    if row["seconds"] is None:
        return f"not solved{hints}"
    return f"{counted(row['moves'], 'move')} in {clock(row['seconds'])}{hints}"


def summary(round_view: RaceView, my_name: str) -> list[str]:
    if round_view.results_message is None:
        if round_view.is_watching:
            return []
        return [f"Unfinished, after {counted(round_view.move_count, 'move')}."]
    who_won = winner(round_view, my_name).rstrip("!")
    lines = [f"The race is over: {who_won}. It can be done in {round_view.fewest_moves}."]
    for row in phrases.all_standings(round_view.results):
        lines.append(f"{row['rank']}. {row['name']}: {performance(row)}; {row['total']:,} in total")
    return lines

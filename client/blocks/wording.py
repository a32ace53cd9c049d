"""The race's wording that line mode and the screens share."""

from collections.abc import Sequence

from ...protocol.blocks.drawing import draw
from ...protocol.blocks.messages import Figures, ShippedPuzzle
from ...protocol.blocks.own_puzzle import lettered_goal
from ...protocol.blocks.puzzle import Block, Puzzle
from ...protocol.text import clock, counted, listing
from .. import phrases
from .view import RaceView

GIVE_UP_QUESTION = "Give up this puzzle? It will score 0."


def tray_lines(puzzle: Puzzle, blocks: Sequence[Block]) -> list[str]:
    """Draw the tray as text, with each block's letter in every cell that it covers."""
    rows = draw(puzzle.height, puzzle.width, puzzle.lettered(blocks))
    return ["  " + " ".join(row) for row in rows]


def fewest_line(current: RaceView, *, with_unit: bool) -> str:
    """Say how short a solution can be, as far as that is known."""
    count = current.fewest_moves
    length = counted(count, "move") if with_unit else str(count)
    if current.is_shortest_known:
        return f"It can be done in {length}."
    if count:
        return f"The shortest solution was not found in time. It can be done in {length} or fewer."
    if current.results_message and current.results["winning"]:
        return "The shortest solution was not found in time."
    return "No solution was found in time, so there may be none."


def listing_line(puzzle: ShippedPuzzle) -> str:
    """Describe a shipped puzzle, and the player's best at it."""
    about = f"{puzzle['name']} can be done in {counted(puzzle['shortest'], 'move')}."
    if best := puzzle["best"]:
        return f"{about} Your best scored {best['score']}, in {counted(best['moves'], 'move')}."
    return f"{about} You have not solved it."


def goal_lines(puzzle: Puzzle) -> list[str]:
    """Give the goal for line mode: a sentence for one block, or a drawing for several."""
    if len(puzzle.goal) == 1:
        return [goal_line(puzzle)]
    rows = draw(puzzle.height, puzzle.width, lettered_goal(puzzle))
    heading = "The goal, in which any block of the same shape will do:"
    return [heading, *("  " + " ".join(row) for row in rows)]


def goal_line(puzzle: Puzzle) -> str:
    def describe(goal: Block) -> str:
        lettered = puzzle.lettered(puzzle.blocks)
        letters = [letter for letter, block in lettered if block.shape == goal.shape]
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
    if rows[0].get("hints_followed"):
        return "solved with hints"
    is_shortest = finished.is_shortest_known and rows[0]["moves"] == finished.fewest_moves
    is_perfect = is_shortest and not rows[0]["hints"]
    return "solved in the fewest moves!" if is_perfect else "solved"


def performance(row: Figures, *, with_time: bool = True) -> str:
    """Return how one player did, such as "12 moves in 0:45, 1 hint"."""
    hints = f", {counted(row['hints'], 'hint')}" if row["hints"] else ""
    if row["seconds"] is None:
        return f"not solved{hints}"
    time = f" in {clock(row['seconds'])}" if with_time else ""
    return f"{counted(row['moves'], 'move')}{time}{hints}"


def hint_notes(finished: RaceView, my_name: str) -> list[str]:
    """Return the sentence that explains the player's score, if hints have lowered it."""
    for row in phrases.all_standings(finished.results):
        followed = row.get("hints_followed")
        if row["name"] == my_name and followed and row["seconds"] is not None:
            return [f"The {counted(followed, 'move')} that you made from hints did not score."]
    return []


def summary(round_view: RaceView, my_name: str) -> list[str]:
    if round_view.results_message is None:
        if round_view.is_watching:
            return []
        return [f"Unfinished, after {counted(round_view.move_count, 'move')}."]
    who_won = winner(round_view, my_name).rstrip("!")
    lines = [f"The race is over: {who_won}. {fewest_line(round_view, with_unit=False)}"]
    for row in phrases.all_standings(round_view.results):
        lines.append(f"{row['rank']}. {row['name']}: {performance(row)}; {row['total']:,} in total")
    return lines + hint_notes(round_view, my_name)

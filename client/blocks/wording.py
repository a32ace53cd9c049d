"""The wording that line mode and the screens share."""

from collections.abc import Sequence

from ...protocol.blocks.messages import Figures
from ...protocol.blocks.puzzle import WAYS, Block, Puzzle, label
from ...protocol.text import clock, counted, listing
from .. import phrases
from .view import RaceView


def tray_lines(puzzle: Puzzle, blocks: Sequence[Block]) -> list[str]:
    names = {cell: label(number) for number, block in enumerate(blocks) for cell in block.cells()}
    rows, columns = range(puzzle.height), range(puzzle.width)
    return ["  " + " ".join(names.get((row, column), ".") for column in columns) for row in rows]


def goal(puzzle: Puzzle) -> str:
    def wanted(block: Block) -> str:
        names = [label(n) for n, each in enumerate(puzzle.blocks) if each.shape == block.shape]
        which = names[0] if len(names) == 1 else f"a {block.height}x{block.width} block"
        return f"{which} to row {block.row + 1}, column {block.column + 1}"

    return f"Get the top-left corner of {listing(list(map(wanted, puzzle.goal)))}."


def typed_moves(finished: RaceView, shifts: list[list[int]]) -> list[str]:
    """As they could be typed again, such as "A dr"."""
    places, moves, last = [block.place for block in finished.puzzle.blocks], list[str](), None
    for block, row, column in shifts:
        rows, columns = row - places[block][0], column - places[block][1]
        steps = "".join(
            way[0] * (rows * down + columns * right) for way, (down, right) in WAYS.items()
        )
        moves.append(moves.pop() + steps if block == last else f"{label(block)} {steps}")
        places[block], last = (row, column), block
    return moves


def winner(finished: RaceView, me: str) -> str:
    rows = finished.results["standings"]
    if len(rows) > 1 and (won := phrases.match_winner(finished.results, me)):
        return won
    if not rows or rows[0]["seconds"] is None:
        return "nobody solved it" if len(rows) > 1 else "not solved"
    if len(rows) == 1:
        is_perfect = rows[0]["moves"] == finished.shortest and not rows[0]["hints"]
        return "solved in the fewest moves!" if is_perfect else "solved"
    return phrases.verdict_on([row["name"] for row in rows if row["rank"] == 1], me)


def performance(row: Figures) -> str:
    hints = f", {counted(row['hints'], 'hint')}" * bool(row["hints"])
    if row["seconds"] is None:
        return f"not solved{hints}"
    return f"{counted(row['moves'], 'move')} in {clock(row['seconds'])}{hints}"


def summary(shown: RaceView, me: str) -> list[str]:
    if shown.outcome is None:
        return [f"Unfinished, after {counted(shown.moves, 'move')}."] * (not shown.watched)
    rows = phrases.all_standings(shown.results)
    return [
        f"The race is over: {winner(shown, me).rstrip('!')}. It can be done in {shown.shortest}.",
        *(f"{r['rank']}. {r['name']}: {performance(r)}; {r['total']:,} in total" for r in rows),
    ]

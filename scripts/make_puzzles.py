"""Writes the graded puzzles of boards/blocks: a short, a medium and a long one of each grade."""

from random import Random

from netboggle.protocol.blocks.numbers import write_blocks
from netboggle.server.blocks import generator, shipped, solution

MAX_MOVES = 110  # Few puzzles of this size take more.


def main() -> None:
    random = Random(1)
    for grade, lengths in shipped.GRADES.items():
        band = (min(lengths.stop, MAX_MOVES) - lengths.start) // shipped.IN_EACH_GRADE
        for number in range(shipped.IN_EACH_GRADE):
            wanted = lengths[number * band : (number + 1) * band]
            puzzle = None
            while puzzle is None:
                puzzle = generator.shortened_to(wanted, generator.random_puzzle(random), random)
            initial, goal = shipped.files(f"{grade}-{number + 1}")
            size = f"{puzzle.height} {puzzle.width}\n"
            initial.write_text(size + write_blocks(puzzle.blocks), encoding="ascii")
            goal.write_text(write_blocks(puzzle.goal), encoding="ascii")
            print(initial.stem, len(solution.as_moves(solution.shortest(puzzle) or [])), "moves")


if __name__ == "__main__":
    main()

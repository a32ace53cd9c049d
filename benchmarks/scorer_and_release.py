"""Times the kernel's scorer on English boards, side by side with the last release's.

The release comes from this repository's history, as in startup.py. To use an install that you
already have, name its environment: `scorer_and_release.py RELEASE`.
"""

import sys
from functools import partial
from importlib.util import module_from_spec, spec_from_file_location
from pathlib import Path
from tempfile import TemporaryDirectory
from types import ModuleType

from measure import at_most, in_batches, load_words, race
from scorer import as_text, dice_boards, near_best_boards, uniform_boards
from startup import install_release

from netboggle.server import kernel
from netboggle.server.boggle.rules import STANDARD

BATCH_SIZE = 2_000
ROUNDS = 10
TARGET = 1.04  # Two copies of one kernel can differ by this much.


def kernel_in(environment: Path) -> ModuleType:
    [path] = environment.glob("lib/*/site-packages/netboggle/server/kernel/native.*.so")
    spec = spec_from_file_location("release.native", path)
    assert spec is not None
    return module_from_spec(spec)


def score(trie: kernel.native.Trie, variant: int, text: bytes) -> bytes:
    return trie.score_lines(text, 0, STANDARD.point_table, True, variant)[0]


def report(release: ModuleType) -> None:
    words = tuple(load_words())
    tries = {"release": release.Trie(words), "today": kernel.native.Trie(words)}
    kinds = {
        "uniform 4x4": uniform_boards(60_000),
        "dice 4x4": dice_boards("4x4", 40_000),
        "near-best 4x4": near_best_boards(10_000),
        "dice 5x5": dice_boards("5x5", 10_000),
    }
    for kind, boards in kinds.items():
        texts = list(map(as_text, in_batches(boards, BATCH_SIZE)))
        for variant, variant_name in enumerate(kernel.VARIANTS):
            jobs = {name: partial(score, trie, variant) for name, trie in tries.items()}
            if any(jobs["release"](text) != jobs["today"](text) for text in texts):
                raise SystemExit(f"the scores of {kind} boards differ")
            seconds = race(jobs, texts * ROUNDS)
            before, after = (seconds[name] / (ROUNDS * len(boards)) * 1e6 for name in tries)
            times = f"{kind}, {variant_name}: {before:.2f} µs -> {after:.2f} µs"
            at_most(TARGET, after / before, f"{times}, time over the release's")


def main() -> None:
    with TemporaryDirectory() as scratch:
        environment = Path(sys.argv[1]) if sys.argv[1:] else install_release(Path(scratch))
        report(kernel_in(environment))


if __name__ == "__main__":
    main()

"""Records what an installed release does, for the tests in tests/compatibility.

Run it with the release's own Python, since it uses the commands that are installed beside that:

    PYTHONPATH=tests RELEASE_VENV/bin/python scripts/record_release.py COMMIT

Files that exist are never replaced, so a second run only records the scenarios that are new.
"""

import argparse
import contextlib
import io
import itertools
import json
import os
import string
import sys
import tempfile
from pathlib import Path

from compatibility.scenarios import FIXTURE_MAKERS, SCENARIOS

import netboggle

from support import WORDS

CHECKOUT = Path(__file__).resolve().parents[1]


def main():
    parser = argparse.ArgumentParser(description="Record what an installed release does.")
    parser.add_argument("commit", help="the release's short commit id, which names its folder")
    release = CHECKOUT / "tests/compatibility" / parser.parse_args().commit
    if Path(netboggle.__file__).resolve().parent == CHECKOUT:
        sys.exit("This Python runs the checkout. Use one in which the release is installed.")

    if not release.exists():
        (release / "expected").mkdir(parents=True)
        write_word_list(release / "words.txt")
        for make in FIXTURE_MAKERS:
            with empty_home():
                make(release)
    for name, scenario in SCENARIOS.items():
        path = release / "expected" / f"{name}.json"
        if not path.exists():
            with empty_home():
                write_recording(path, scenario(release).values)
            print(f"Recorded {name}.")


def write_word_list(path):
    """Write a list in which every pair of letters is a word, so that any rack has a play."""
    pairs = {"".join(pair) for pair in itertools.product(string.ascii_lowercase, repeat=2)}
    path.write_text("\n".join(sorted(pairs | set(WORDS))) + "\n", encoding="utf-8")


def write_recording(path, values):
    """Write one line for each step, which keeps the file short and easy to search."""
    lines = [f"{json.dumps(label)}: {json.dumps(value)}" for label, value in values.items()]
    path.write_text("{\n" + ",\n".join(lines) + "\n}\n", encoding="utf-8")


@contextlib.contextmanager
def empty_home():
    """Work in an empty home folder, as a test does. Show the servers' logs only after a failure."""
    for name in ("XDG_DATA_HOME", "XDG_CONFIG_HOME", "BOGGLE_PASSWORD"):
        os.environ.pop(name, None)
    logs = io.StringIO()
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        os.environ["HOME"] = folder
        try:
            with contextlib.redirect_stdout(logs):
                yield
        except Exception:
            print(logs.getvalue(), file=sys.stderr)
            raise


if __name__ == "__main__":
    main()

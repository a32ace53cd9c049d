"""A saved round as a file of its own. docs/scrabble-files.md has the form."""

import base64
import hashlib
import json
from pathlib import Path
from typing import Any

from ..errors import InputError
from ..textfile import read_text
from .records import SavedRound, StoredDeal

FORMAT = "netboggle saved game"
VERSION = 2  # The newest that can be read.
_MAX_MEBIBYTES = 16


def encode(saved: SavedRound) -> str:
    body = {
        "game": saved.game,
        "summary": saved.summary,
        "deal_id": saved.deal.id,
        "deal": base64.b64encode(saved.deal.body).decode(),
        "setup": saved.deal.setup,
        "events": saved.events,
    }
    # The first release checks the file's version but not the deal's, so the file takes the deal's.
    version = json.loads(saved.deal.body).get("version", 1)
    document = {"format": FORMAT, "version": version, "sha256": _checksum(body), "round": body}
    return json.dumps(document) + "\n"


def is_save_file(path: Path) -> bool:
    """Return whether the file looks like a saved game, even a damaged one."""
    with path.open("rb") as file:
        return FORMAT.encode() in file.read(200)


def read(path: Path) -> SavedRound:
    text = read_text(path, "saved game", _MAX_MEBIBYTES)
    if FORMAT not in text:
        raise InputError(f"{path} is not a game saved by netboggle")
    try:
        document = json.loads(text)
        if document["version"] > VERSION:
            raise InputError(f"{path} was saved by a newer netboggle; upgrade this one")
        body = document["round"]
        if document["sha256"] != _checksum(body):
            raise ValueError
        deal = StoredDeal(body["deal_id"], base64.b64decode(body["deal"]), body["setup"])
        return SavedRound(body["game"], body["summary"], deal, body["events"])
    except (ValueError, LookupError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged: it has been cut short or changed") from None


def _checksum(body: Any) -> str:
    """Return a digest of the values, so that an editor's line ends and indents do no harm."""
    text = json.dumps(body, sort_keys=True, separators=(",", ":"))
    return hashlib.sha256(text.encode()).hexdigest()

"""Keeps built word lists in the user's cache folder. A fault here costs only another build.

A file is gzipped text, so a checksum guards it. Its parts are the format's version with the key,
and then the fields of `BuiltWords`.
"""

import gzip
import tempfile
import zlib
from contextlib import suppress
from pathlib import Path
from urllib.parse import quote

import platformdirs

from .selection import BuiltWords

FORMAT_VERSION = 1
_SEPARATOR = "\f"


def read(code: str, key: str) -> BuiltWords | None:
    """Return the words that were written with this key, if they are there and whole."""
    try:
        text = gzip.decompress(_path(code).read_bytes()).decode()
        heading, ordinary, common, crude = text.split(_SEPARATOR)
    except (OSError, EOFError, ValueError, zlib.error):
        return None
    return BuiltWords(ordinary, common, crude) if heading == _heading(key) else None


def has(code: str, key: str) -> bool:
    """Return whether words were written with this key, without reading them."""
    start = (_heading(key) + _SEPARATOR).encode()
    try:
        with gzip.open(_path(code)) as file:
            return file.read(len(start)) == start
    except (OSError, EOFError, zlib.error):
        return False


def write(code: str, key: str, words: BuiltWords) -> None:
    """Replace a language's file in one step, so that no reader or other builder sees half of it."""
    path = _path(code)
    data = gzip.compress(_SEPARATOR.join([_heading(key), *words]).encode(), compresslevel=1)
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=path.parent) as folder:
            draft = Path(folder) / path.name
            draft.write_bytes(data)
            draft.replace(path)


def _heading(key: str) -> str:
    return f"netboggle words {FORMAT_VERSION} {key}"


def _path(code: str) -> Path:
    folder = platformdirs.user_cache_path("netboggle", appauthor=False)
    return folder / "words" / f"{quote(code, safe='')}.gz"

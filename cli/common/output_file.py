"""Writes a command's output to a file, whole or not at all."""

import os
import secrets
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import TextIO

from ...server.errors import InputError
from . import signals
from .streams import is_closed_pipe


def check_target(output: Path, inputs: Iterable[str | Path]) -> None:
    """Raise InputError if `output` is a folder, is in a missing folder, or is one of `inputs`."""
    if os.path.isdir(output):
        raise InputError(f"cannot write to {output}, which is a folder; name a file in it")
    if not os.path.isdir(output.parent):
        raise InputError(f"cannot write to {output}: there is no folder {output.parent}")
    for source in inputs:
        if os.path.isfile(output) and os.path.isfile(source) and output.samefile(source):
            raise InputError(f"writing to {output} would overwrite an input; name another file")


def write_error(path: Path, error: OSError) -> InputError:
    """Return the error that says why `path` could not be written."""
    # For a folder, Windows says only "Permission denied".
    cause = "it is a folder" if os.path.isdir(path) else error.strerror
    return InputError(f"cannot write to {path}: {cause}")


@contextmanager
def whole_file(path: Path, encoding: str) -> Iterator[TextIO]:
    """Open a file that takes the place of `path` only if the block ends well.

    Line endings are written as they are given.
    """
    try:
        if path.exists() and not path.is_file():
            # A device or a named pipe, such as /dev/stdout, cannot be replaced.
            with path.open("w", encoding=encoding, newline="") as file:
                yield file
        else:
            with (
                signals.unwinding(),
                _replacing(Path(os.path.realpath(path))) as partial,
                partial.open("w", encoding=encoding, newline="") as file,
            ):
                yield file
    except OSError as error:
        if is_closed_pipe(error):
            raise
        raise write_error(path, error) from None


@contextmanager
def _replacing(target: Path) -> Iterator[Path]:
    """Make an empty file beside `target`, and give it that name after the block."""
    partial = target.with_name(f"netboggle-{secrets.token_hex(8)}.partial")
    try:
        partial.touch(exist_ok=False)
        if target.exists():
            target.open("ab").close()  # This refuses a read-only target.
            with suppress(OSError):  # Some file systems, such as FAT, have no permissions.
                shutil.copymode(target, partial)
        yield partial
        partial.replace(target)
    finally:
        partial.unlink(missing_ok=True)

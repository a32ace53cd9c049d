"""Finds the folder that holds the history, and opens the store in it."""

import argparse
import os
from collections.abc import Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from tempfile import TemporaryDirectory

import platformdirs

from ...server.errors import InputError
from ...server.store import Store
from ...server.store.database import FILE_NAME, FolderError
from .runner import note


def add_data_flag(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "--data", type=Path, metavar="DIR", help="the history's folder (default: your data folder)"
    )


@contextmanager
def store_for_play(folder: Path | None) -> Iterator[Store]:
    """Open the store in `folder`, or else in the user's data folder.

    If no folder was given and the default one cannot be used, a temporary folder takes its place,
    so that the user can still play.
    """
    with ExitStack() as stack:
        try:
            store = Store(folder or default_data_folder())
        except FolderError as error:
            if folder:
                raise
            note(f"{error}; nothing will be kept unless you give --data")
            store = Store(Path(stack.enter_context(TemporaryDirectory())))
        with closing(store):
            yield store


def existing_store(folder: Path | None, *, will_write: bool = True) -> closing[Store]:
    """Open the store. Raise InputError if a folder is given that does not hold one already."""
    if folder and not os.path.exists(folder / FILE_NAME):
        raise InputError(f"there is no {FILE_NAME} in {folder}; check --data")
    return closing(Store(folder or default_data_folder(), will_write=will_write))


def default_data_folder() -> Path:
    return platformdirs.user_data_path("netboggle", appauthor=False)

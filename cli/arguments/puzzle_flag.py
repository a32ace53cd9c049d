"""The --puzzle flag, which takes a name, one file or two."""

import argparse
import os
from collections.abc import Sequence
from pathlib import Path

from ...protocol.blocks.puzzle import PuzzleError
from ...server.blocks import shipped
from ...server.blocks.own_deal import OwnDeal
from ...server.blocks.puzzle_reader import read_own_puzzle
from ...server.errors import InputError
from ...server.setting_values import suggest


class PuzzleFlag(argparse.Action):
    def __call__(
        self,
        parser: argparse.ArgumentParser,
        namespace: argparse.Namespace,
        values: object,
        option_string: str | None = None,
    ) -> None:
        assert isinstance(values, list)
        try:
            setattr(namespace, self.dest, _read_puzzle(values))
        except (InputError, PuzzleError) as error:
            raise argparse.ArgumentError(self, str(error)) from None


def _read_puzzle(values: Sequence[str]) -> str | OwnDeal:
    if len(values) > 2:
        raise InputError("it takes a name, one file or two files")
    first = values[0]
    # A name comes before a file, so that no file in the current folder changes what it means.
    if len(values) == 1 and first.lower() in shipped.CHOICES:
        return first.lower()
    if len(values) == 1 and not os.path.lexists(first):
        raise InputError(
            f"'{first}' is not a file, nor one of {shipped.CHOICES_IN_SHORT}"
            f"{suggest(first, shipped.CHOICES)}"
        )
    return OwnDeal(read_own_puzzle(*map(Path, values)))

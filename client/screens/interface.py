"""What a game gives the full-screen application."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from ..net.client import Client
from ..view import View
from .screen import Screen
from .text import Line

# Each is given the game's own kind of RoundView.
ScreenMaker = Callable[[View, Client, Any], Screen]


@dataclass(frozen=True)
class GameScreens:
    play: ScreenMaker
    results: ScreenMaker
    logo: Callable[[int], list[Line]]  # It is given the width.
    keys: Mapping[str, Mapping[str, str]]  # For the help, under their headings.

"""What each game provides to the full-screen application."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from ..net.client import Client
from ..view import View
from .drawing.text import Line
from .screen import Screen

# The third argument is the game's own subclass of RoundView.
ScreenFactory = Callable[[View, Client, Any], Screen]


@dataclass(frozen=True)
class GameScreens:
    play: ScreenFactory
    results: ScreenFactory
    logo: Callable[[int], list[Line]]  # Draws the logo, given the width.
    key_help: Mapping[str, Mapping[str, str]]  # For each heading, what each key does.
    # The screens that the game's commands open in front of the others, by the command's name.
    overlays: Mapping[str, Callable[[View, Client], Screen]] = field(default_factory=dict)

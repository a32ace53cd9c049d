"""The screens of each game, by name. Line mode never imports this, so it starts more quickly."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from .screens.interface import GameScreens

# The module that holds each game's `SCREENS`.
_MODULES = {
    "boggle": ".boggle.screens.game_screens",
    "scrabble": ".scrabble.screens.game_screens",
    "blocks": ".blocks.screens.game_screens",
}


class _ScreensByGame(Mapping[str, GameScreens]):
    """Imports a game's screens when they are first wanted, so that the others cost no time."""

    def __getitem__(self, game: str) -> GameScreens:
        screens: GameScreens = import_module(_MODULES[game], __package__).SCREENS
        return screens

    def __iter__(self) -> Iterator[str]:
        return iter(_MODULES)

    def __len__(self) -> int:
        return len(_MODULES)


SCREENS_BY_GAME: Mapping[str, GameScreens] = _ScreensByGame()

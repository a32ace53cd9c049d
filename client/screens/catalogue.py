"""Each game's screens, by its name."""

from ..blocks.screens import game_screens as blocks
from ..boggle.screens import game_screens as boggle
from ..scrabble.screens import game_screens as scrabble
from .interface import Kit

KITS: dict[str, Kit] = {"boggle": boggle.KIT, "scrabble": scrabble.KIT, "blocks": blocks.KIT}

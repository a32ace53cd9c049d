"""Each game's screens, by its name."""

from .blocks import kit as blocks
from .boggle import kit as boggle
from .kit import Kit
from .scrabble import kit as scrabble

KITS: dict[str, Kit] = {"boggle": boggle.KIT, "scrabble": scrabble.KIT, "blocks": blocks.KIT}

"""How styled lines look on this terminal."""

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style
from prompt_toolkit.utils import get_cwidth

from .cells import displayable
from .text import Line

# The styles use only the terminal's own colours, which its theme has matched to its background,
# and never yellow or white. Colour only adds to a mark or a shape that says the same thing.
STYLE = Style.from_dict(
    {
        "brand": "bold ansiblue",
        "heading": "bold",
        "faint": "ansibrightblack",
        "key": "bold ansiblue",
        "me": "bold",
        "good": "ansigreen",
        "bad": "ansired",
        "clock": "ansiblue",
        "urgent": "bold ansired",
        "chosen": "reverse bold",
        "tile": "bold",
        "wild": "bold ansimagenta",
        "path": "bold ansiblue",
        "head": "bold ansigreen",
        "mark": "bold ansimagenta",
        "chat": "ansicyan",
        "lit": "reverse",
        "prize": "bold ansired",
        "fresh": "bold ansigreen",
        "letter-premium": "ansiblue",
        "word-premium": "ansired",
    }
)

_TO_ASCII = str.maketrans(
    "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛╔╗╚╝─│━┃═║·…✓✗↑↓←→░┄┆▀▄█▁▂▃▅▆▇●○★",
    '+++++++++++++########-|=H=H-~+x^v<>:.:"o#_..oo##-!',
)


def render(lines: list[Line], encoding: str) -> StyleAndTextTuples:
    """Convert lines to prompt_toolkit's form, for a terminal that has this encoding."""
    fragments: StyleAndTextTuples = []
    for line in lines:
        last_char = ""
        for names, text in line:
            shown = for_terminal(text, encoding)
            fragments.append((style_classes(names), shown))
            last_char = shown[-1:] or last_char
        # If a line ends in a combining mark, prompt_toolkit counts that as a cell of its own.
        if last_char and get_cwidth(last_char) == 0:
            fragments.append(("", " "))
        fragments.append(("", "\n"))
    return fragments[:-1]  # The last line needs no line break.


def style_classes(names: str) -> str:
    """Return a fragment's style names as prompt_toolkit writes them."""
    return " ".join(f"class:{name}" for name in names.split())


def for_terminal(text: str, encoding: str) -> str:
    """Return what to draw for the text. All text reaches the screen through here."""
    text = displayable(text)
    if text.isascii() or encoding.lower().startswith("utf"):
        return text
    return "".join(_encodable(char, encoding) for char in text.translate(_TO_ASCII))


def _encodable(char: str, encoding: str) -> str:
    """Return the character or, if the encoding lacks it, a question mark for each of its cells."""
    return char if char.encode(encoding, "ignore") else "?" * get_cwidth(char)

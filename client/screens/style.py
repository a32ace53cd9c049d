"""How styled lines look on this terminal."""

from prompt_toolkit.formatted_text import StyleAndTextTuples
from prompt_toolkit.styles import Style

from ...protocol.text import printable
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
    "╭╮╰╯┌┐└┘├┤┬┴┼┏┓┗┛╔╗╚╝─│━┃═║·…✓✗↑↓←→░┄┆▀▄█▁▂▃▅▆▇",
    '+++++++++++++########-|=H=H-~+x^v<>:.:"o#_..oo#',
)


def render(lines: list[Line], *, ascii_only: bool) -> StyleAndTextTuples:
    """Convert lines to prompt_toolkit's form.

    All text reaches the screen through here, so this is where control characters are removed.
    """
    fragments: StyleAndTextTuples = []
    for line in lines:
        for names, text in line:
            style = " ".join(f"class:{name}" for name in names.split())
            text = printable(text)
            if ascii_only:
                text = text.translate(_TO_ASCII)
            fragments.append((style, text))
        fragments.append(("", "\n"))
    return fragments[:-1]  # The last line needs no line break.

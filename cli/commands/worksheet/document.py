"""Puts a worksheet's pages and its style into one HTML file."""

from pathlib import Path

from .answer_key import answer_key
from .markup import escaped
from .pupil_pages import pupil_pages
from .worksheet import Worksheet

_STYLE = Path(__file__).with_name("style.css")


def document(sheet: Worksheet) -> str:
    lines = [
        "<!DOCTYPE html>",
        '<html lang="en">',
        "<head>",
        '<meta charset="utf-8">',
        f"<title>{escaped(sheet.title)}</title>",
        f"<style>\n{_STYLE.read_text(encoding='utf-8')}</style>",
        "</head>",
        "<body>",
        *pupil_pages(sheet),
        *answer_key(sheet),
        "</body>",
        "</html>",
    ]
    return "\n".join(lines) + "\n"

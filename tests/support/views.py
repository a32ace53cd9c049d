"""A client's view, with no connection."""

from dataclasses import replace

from netboggle.client.catalogue import GAMES
from netboggle.client.net import link
from netboggle.client.screens.text import Size
from netboggle.client.view import View

SCREEN = Size(78, 24)


def new_view(name="me", game="boggle", **fields):
    return replace(View.of({"name": name, "token": "", "game": game}, GAMES, bell=True), **fields)


def view_of(player):
    view = new_view(player.seat.name)
    for message in player.inbox:
        view.apply(link.checked(message), 0)
    return view


def text_of(screen, typed="", size=SCREEN):
    page = screen.draw(size, typed, 0)
    lines = [*page.top, *[page.prompt] * bool(page.prompt), *page.bottom]
    assert len(lines) == size.height
    return "\n".join("".join(text for _, text in line) for line in lines)

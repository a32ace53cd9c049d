"""Builds a client's view with no connection, and draws its screens as text."""

from netboggle.client.catalogue import GAMES
from netboggle.client.net import link
from netboggle.client.screens.drawing.text import Size
from netboggle.client.view import View

SCREEN = Size(78, 24)


def new_view(name="me", game="boggle", **fields):
    """Return the view of a player who has just joined, with `fields` set on it."""
    view = View({"name": name, "token": "", "game": game}, GAMES, bell=True)
    for field, value in fields.items():
        assert hasattr(view, field), f"a view has no {field}"
        setattr(view, field, value)
    return view


def view_of(player):
    """Return a view that has applied every message which the player has been sent."""
    view = new_view(player.seat.name)
    for message in player.inbox:
        view.apply(link.checked(message), 0)
    return view


def text_of(screen, typed="", size=SCREEN):
    """Draw a screen, check that it fills the height, and return its text without styles."""
    page = screen.draw(size, typed, 0)
    prompt = [page.prompt] if page.prompt else []
    lines = page.top + prompt + page.bottom
    assert len(lines) == size.height
    return "\n".join("".join(text for _, text in line) for line in lines)

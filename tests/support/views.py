"""A client's view, with no connection."""

from dataclasses import replace

from netboggle.client.catalogue import GAMES
from netboggle.client.view import View


def new_view(name="me", game="boggle", **fields):
    return replace(View.of({"name": name, "token": "", "game": game}, GAMES, bell=True), **fields)

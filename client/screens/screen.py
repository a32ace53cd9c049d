"""What the application asks of each screen."""

from abc import ABC, abstractmethod

from ..connection import Client
from ..view import View
from .text import Page, Size


class Screen(ABC):
    def __init__(self, view: View, client: Client) -> None:
        self.view = view
        self.client = client

    @abstractmethod
    def draw(self, size: Size, typed: str, now: float) -> Page: ...

    @abstractmethod
    def press(self, key: str) -> None:
        """Act on one of `wanted_keys()`, named as prompt_toolkit names it."""

    @abstractmethod
    def wanted_keys(self) -> set[str]:
        """The keys that the screen wants just now. The rest edit the line being typed."""

    def get_ready(self) -> None:
        self.client.ready()
        self.view.waiting_for_others = True

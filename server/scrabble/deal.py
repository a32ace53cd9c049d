"""Converts a deal, which is the order of the bag and the layout, to and from its stored form."""

import json

from ...protocol.scrabble.layout import Layout
from ..store.records import Fact, StoredDeal


def write_deal(bag: str, layout: Layout, setup: Fact) -> StoredDeal:
    deal = json.dumps({"version": 1, "bag": bag, "layout": str(layout)}).encode()
    return StoredDeal.of(deal, setup)


def read_deal(stored: StoredDeal) -> tuple[str, Layout]:
    """Return the bag and the layout."""
    deal = json.loads(stored.body)
    return deal["bag"], Layout.from_line(deal["layout"])

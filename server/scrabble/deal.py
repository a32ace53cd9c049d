"""A deal as it is stored: the order of the bag, and the layout."""

import json

from ...protocol.scrabble.layout import Layout
from ..store.records import Dealt, Fact


def write_deal(bag: str, layout: Layout, setup: Fact) -> Dealt:
    deal = json.dumps({"version": 1, "bag": bag, "layout": str(layout)}).encode()
    return Dealt.of(deal, setup)


def read_deal(dealt: Dealt) -> tuple[str, Layout]:
    deal = json.loads(dealt.deal)
    return deal["bag"], Layout.from_line(deal["layout"])

"""Tests the Scrabble tile set, and the reading of board layouts."""

from collections import Counter

import pytest

from netboggle.client.files import PlayerFiles
from netboggle.client.scrabble.files import layout_request
from netboggle.protocol.scrabble.layout import Layout, LayoutError
from netboggle.protocol.scrabble.tiles import ALL_TILES, value_of
from netboggle.server.errors import InputError
from netboggle.server.scrabble import layouts

from support.views import new_view


def test_the_tiles():
    assert (len(ALL_TILES), value_of(ALL_TILES), ALL_TILES.count("?")) == (100, 187, 2)


def test_the_shipped_layouts_differ_and_favour_no_side():
    shipped = [layouts.load_layout(name) for name in ("Standard", "diagonal", "Corner Star")]
    assert Counter(shipped[0].squares) == {".": 164, "d": 24, "t": 12, "D": 17, "T": 8}
    assert len({layout.squares for layout in shipped}) == 3
    for layout in shipped:
        columns = "".join(layout.squares[column::15] for column in range(15))
        assert layout.squares == layout.squares[::-1] == columns
        assert Layout.from_line(str(layout)) == layout


def test_layouts_from_other_programs(reference):
    found = {p.stem: layouts.read_layout(p) for p in reference.glob("scrabble-layouts/*.xml")}
    assert found["StandardBoard"].squares == layouts.shipped().squares
    assert found["CornerStarBoard"].name == "Corner Star Board"
    assert 225 - found["DiagonalBoard"].squares.count(".") == 53


@pytest.mark.parametrize(
    ("inside", "named"),
    [
        ('<bonus type="QW" row="0" col="0"/>', '<bonus type="QW" row="0" col="0">: type must'),
        ('<bonus type="TW" row="15" col="0"/>', 'row="15" col="0">: row must be a number'),
        ('<bonus type="TW" row="1" col="-1"/>', "col must be a number"),
        ('<bonus type="TW" row="1"/>', '<bonus type="TW" row="1">: col must'),
        ('<square type="TW" row="1" col="1"/>', "<square type="),
        (
            '<bonus type="TW" row="1" col="1"/><bonus type="DL" row="1" col="1"/>',
            '<bonus type="DL"',
        ),
        ("<bonus", "not well-formed XML"),
    ],
)
def test_a_bad_element_is_named(tmp_path, inside, named):
    path = tmp_path / "mine.xml"
    path.write_text(f'<board name="Mine">{inside}</board>')
    with pytest.raises(InputError) as refusal:
        layouts.load_layout(str(path))
    assert str(refusal.value).startswith(f"{path}: ")
    assert named in str(refusal.value)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "latin-1"])
def test_encodings(tmp_path, encoding):
    declared = encoding.removesuffix("-sig")
    text = f'<?xml version="1.0" encoding="{declared}"?>\r\n<board name="Café"/>'
    path = tmp_path / "mine.xml"
    path.write_bytes(text.encode(encoding))
    assert layouts.read_layout(path) == Layout("Café", "." * 225)
    request = layout_request(new_view(files=PlayerFiles()), str(path))
    assert request["settings"] == {"layout": f"{'.' * 225} Café"}


def test_entities_are_not_expanded():
    with pytest.raises(LayoutError, match="ENTITY"):
        Layout.from_xml('<!DOCTYPE board [<!ENTITY a "b">]><board name="&a;"/>')

"""Tests of turning the bytes of files and pipes into text."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from netboggle.protocol.encoding import EncodingError, decode, decode_line
from netboggle.protocol.line_stream import whole_lines

WIDE = ["utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
ENCODINGS = ["utf-8", "utf-8-sig", "cp1252", *WIDE]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize(
    "text", ["", "cat\n", "café\ncœur\n", "CRITÈRES\r\n", "¿qué?\n", "CASAR\nDAS\nUTILIZAÇÃO"]
)
def test_text_reads_back_from_each_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.text(st.characters(codec="utf-8", exclude_characters="\0\ufeff")))
def test_utf_8_is_never_taken_for_another_encoding(text):
    assert decode(text.encode()) == text


def test_bytes_that_the_code_page_lacks_are_refused():
    data = "Ѓ привет".encode("cp1251")
    with pytest.raises(EncodingError, match="save it as UTF-8"):
        decode(data)
    assert decode(data, "cp1251") == "Ѓ привет"


def test_an_unreadable_line_keeps_its_ascii():
    assert decode_line(b"/say \x81") == "/say \ufffd"


@pytest.mark.parametrize("encoding", ENCODINGS)
def test_a_line_is_given_before_the_next_is_read(encoding):
    data = "cat\ncœur\n".encode(encoding)
    first = len("cat\n".encode(encoding))
    chunks = iter([data[:first], data[first:]])
    blocks = whole_lines(chunks, longest_line=100)
    assert decode_line(next(blocks)) == "cat\n"
    assert chunks.__length_hint__() == 1
    assert decode_line(next(blocks)) == "cœur\n"


@given(st.lists(st.text("ab\r\n", min_size=1)))
def test_lines_do_not_depend_on_where_the_reads_end(chunks):
    blocks = whole_lines(map(str.encode, chunks), longest_line=1000)
    assert b"".join(blocks).decode() == "".join(f"{x}\n" for x in "".join(chunks).splitlines())


def test_a_stray_zero_does_not_make_a_stream_utf_16():
    blocks = whole_lines(iter([b"cat\0\ndog\n\n", b"act\n"]), longest_line=100)
    assert "".join(map(decode_line, blocks)) == "cat\0\ndog\n\nact\n"

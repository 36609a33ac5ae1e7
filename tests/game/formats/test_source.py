import pytest
from hypothesis import given, strategies

from game.formats.source import Source


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig"])
@pytest.mark.parametrize("line", ["left\n", "l\n", "\n", "", "é", "?\n", "вверх\r\n", "\x1b[A\n"])
def test_a_typed_line_is_read_as_it_was_typed(line, encoding):
    assert Source(line.encode(encoding)).text == line


@given(strategies.text(strategies.characters(codec="utf-8", exclude_characters="\ufeff")))
def test_valid_utf_8_is_never_taken_for_another_encoding(text):
    assert Source(text.encode()).text == text

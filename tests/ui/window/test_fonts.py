"""Text in any language: which font draws it, and where its rows end."""

from itertools import pairwise
from pathlib import Path

import pygame
import pytest
from matplotlib import get_data_path

from tools.chinese_font import characters_of
from ui.core.themes import CHINESE_FONT, FONT
from ui.core.wording.languages import LANGUAGES
from ui.window.view import fonts
from ui.window.view.canvas import Canvas
from ui.window.view.fonts import TextRun, characters_in, runs_of, text_width
from ui.window.view.geometry import Box
from ui.window.view.text import Ruler

DEJAVU = Path(get_data_path(), "fonts", "ttf", "DejaVuSans.ttf")


@pytest.fixture
def searches(monkeypatch, tmp_path):
    """Give the system three fonts, of which one works, and count how often they are listed."""
    pygame.font.init()
    (damaged := tmp_path / "damaged.ttf").write_text("no font")
    searches, files = [], [tmp_path / "gone.ttf", damaged, DEJAVU]
    monkeypatch.setattr(fonts, "system_fonts", lambda: searches.append(1) or files)
    monkeypatch.setattr(fonts, "_font_files", {})
    runs_of.cache_clear()
    yield searches
    runs_of.cache_clear()
    text_width.cache_clear()


def ink_of(text):
    surface = pygame.Surface((400, 100), pygame.SRCALPHA)
    Canvas(surface).write(text, Box(0, 0, 400, 100), 40, "#000000", align=0)
    return surface


@pytest.mark.parametrize("code", sorted(LANGUAGES.keys() - {"en"}))
def test_our_fonts_have_every_character_of_a_language(code):
    missing = characters_of(code) - {"\n"}
    for file in (FONT, CHINESE_FONT):
        missing -= characters_in(file, missing)
    assert not missing, "Run `python -m tools.chinese_font`, or write these another way."


def test_the_systems_fonts_are_searched_only_for_what_ours_lack(searches):
    assert runs_of("Größe, ход 2048 分") == (
        TextRun("Größe, ход 2048 ", FONT),
        TextRun("分", CHINESE_FONT),
    )
    assert not searches
    assert runs_of("aԱԲ\U0010fff0") == (
        TextRun("a", FONT),
        TextRun("ԱԲ", DEJAVU),
        TextRun("\U0010fff0", FONT),
    )
    runs_of("Բ\U0010fff0")
    assert len(searches) == 1


def test_quotation_marks_and_dots_are_chinese_only_in_chinese(searches):
    assert runs_of("“提示”…") == (TextRun("“提示”…", CHINESE_FONT),)
    assert runs_of("“Hint”…") == (TextRun("“Hint”…", FONT),)


def test_all_fonts_share_one_baseline_and_are_as_wide_as_measured(searches):
    image = ink_of("H分Լ")
    edges = [text_width("H分Լ"[:count], 40) for count in range(4)]
    latin, chinese, armenian = (
        image.subsurface(left, 0, right - left, 100).get_bounding_rect(128)
        for left, right in pairwise(edges)
    )
    assert latin.bottom == armenian.bottom
    assert abs(chinese.centery - latin.centery) <= 2
    assert edges[-1] - 5 < image.get_bounding_rect().right <= edges[-1]


@pytest.mark.parametrize("text", ["a\0b", "a\udcffb", "a\nb", "分\u200d分", "a😀", "分\u0301"])
def test_any_name_can_be_written(searches, text):
    assert 0 < ink_of(text).get_bounding_rect().height < 50


@pytest.mark.parametrize(
    "rows",
    [
        "ab cd |ef",
        "ab cd|efghi|jk l",
        "Monte-|Carlo",
        "一二三四五|六七",
        "一二三四|五。六",
        "一二三四|“五”六",
        "一二三|2048分",
        "一二|《Esc》",
        "一二三|75%。",
        "ab |1\N{NO-BREAK SPACE}024",
        "一二三四|五\N{NO-BREAK SPACE}六",
    ],
)
def test_rows_end_where_a_reader_expects(rows):
    ruler = Ruler(lambda text, size: len(text.rstrip("-")) * size, unit=1)
    wanted = tuple(row.strip() for row in rows.split("|"))
    assert ruler.rows(rows.replace("|", ""), size=20, width=100) == wanted


def test_each_sign_that_is_taken_from_the_chinese_font_is_in_it():
    assert characters_in(CHINESE_FONT, set(fonts.SHARED_SIGNS)) == set(fonts.SHARED_SIGNS)

import math
import pickle
from datetime import date

import numpy as np
import pytest

from game.words import ENGLISH, Phrase, PluralPhrase, gettext, joined, number, paragraph
from tests.made_up_language import LOWER, english_in, in_made_up_language
from tests.support import LEFT, UP


@pytest.mark.parametrize(
    ("gap", "value", "written"),
    [
        ("{x}", 1234567, "1,234,567"),
        ("{x}", np.int64(1234), "1,234"),
        ("{x}", "{y} 1234", "{y} 1234"),
        ("{x:d}", 2048, "2048"),
        ("{x:.0f}", 1234.6, "1,235"),
        ("{x:.2f}", np.float32(0.5), "0.50"),
        ("{x:.1f}", -math.inf, "-∞"),
        ("{x:percent}", 0.754, "75%"),
        ("{x:.1%}", 0.754, "75.4%"),
        ("{x:compact}", 1_234_567, "1.2 million"),
        ("{x:or}", [LEFT, UP], "left or up"),
        ("{x:list}", ["a", "b", "c"], "a, b, c"),
        ("{x}", date(2027, 1, 31), "Jan 31, 2027"),
    ],
)
def test_each_kind_of_gap_is_filled(gap, value, written):
    assert gettext(gap, x=value) == written


def test_a_phrase_is_english_for_programs_and_translated_for_the_player():
    phrase = joined([LEFT.phrase, None, UP.phrase])
    with in_made_up_language():
        assert (str(phrase), english_in(phrase.translated())) == ("left up", [])
        assert number(12345.5, ".1f") == "12\N{NO-BREAK SPACE}345,5"
        assert set(paragraph(LEFT.phrase)) <= set(LOWER)


def test_a_sentence_that_cannot_be_extracted_stays_english():
    with in_made_up_language():
        assert english_in(gettext("left" + " behind")) == ["left", "behind"]


def test_phrases_are_values_that_can_cross_to_another_process():
    phrase = PluralPhrase("{count} move {way}", "{count} moves {way}", 1200, way=LEFT)
    assert pickle.loads(pickle.dumps(phrase)) == phrase != Phrase("{count} move {way}")
    assert str(phrase) == "1,200 moves left"


def test_numbers_have_the_languages_own_signs_and_no_space_that_our_font_lacks():
    phrase = Phrase("{a} {b:percent} {b:.1%} {a:compact}", a=1_234_567, b=0.754)
    french, chinese = (
        phrase.in_language(ENGLISH._replace(locale=locale)) for locale in ("fr", "zh_Hans")
    )
    assert french.replace("\N{NO-BREAK SPACE}", "_") == "1_234_567 75_% 75,4_% 1,2 million"
    assert chinese == "1,234,567 75% 75.4% 123.5万"

"""A language with no ASCII letter and 40% longer words, which shows what is not translatable.

It knows only the sentences that Babel extracts from the source, as a real translation would.
"""

import math
import re
from contextlib import contextmanager
from functools import cache
from gettext import NullTranslations
from string import ascii_letters

from game.words import ENGLISH, Language, use_language
from tools.translations import marked_messages

LOWER = "áбçđéфĝĥíĵķłмñóпцřšŧúвŵхýž"
LETTERS = str.maketrans(ascii_letters, LOWER + LOWER.upper())
GAP_OR_WORD = re.compile(r"(\{[^}]*\})|[A-Za-z]+")


def made_up(template):
    def longer(found):
        word = found[0]
        return found[1] or (2 * word.lower())[: math.ceil(1.4 * len(word))].translate(LETTERS)

    return GAP_OR_WORD.sub(longer, template)


@cache
def marked_templates():
    ids = [message.id for message in marked_messages()]
    return {text for each in ids for text in (each if isinstance(each, tuple) else [each])}


class MadeUp(NullTranslations):
    def gettext(self, message):
        return made_up(message) if message in marked_templates() else message

    def pgettext(self, context, message):
        return self.gettext(message)

    def ngettext(self, one, several, count):
        return self.gettext(one if count == 1 else several)


# Bulgarian gives the lists and dates words that are outside ASCII too.
MADE_UP = Language("bg", MadeUp())


@contextmanager
def in_made_up_language():
    use_language(MADE_UP)
    try:
        yield
    finally:
        use_language(ENGLISH)


def english_in(text):
    return re.findall(r"[A-Za-z]{2,}", text)

"""Puts what a player reads into words, in the player's language, at the last moment.

Write a whole sentence with named gaps, and never join, edit or inspect the result:

>>> gettext("You made {tile:d} with {score} points.", tile=2048, score=20_312)
'You made 2048 with 20,312 points.'
>>> ngettext("{count} move to go.", "{count} moves to go.", 1)
'1 move to go.'

Where the words are wanted later, as in a constant or an error, keep a `Phrase`. Its `str` is
English, for programs, and `translated` is for the player.

>>> advice = Phrase("Take {tiles:or}, for {chance:percent}.", tiles=[2, 4, 8], chance=0.75)
>>> str(advice)
'Take 2, 4, or 8, for 75%.'

| A gap | Is written as |
|---|---|
| `{score}` | A number with its separators, a date, text as it is, or another phrase |
| `{tile:d}` | A number with no separators, as on a tile |
| `{value:.1f}`, `{chance:percent}`, `{chance:.1%}` | A number with that many decimals, or a share |
| `{value:g}` | A number to six digits, however small it is |
| `{rate:compact}` | A large number in few digits, such as 1.2 million |
| `{moves:and}`, `{moves:or}`, `{facts:list}` | A list with "and", with "or", or with commas |
| `{line:genitive}`, `{moves:or,short}` | A form that the filling phrase's translation has given |

Anything that has a `phrase`, such as a `Direction`, fills a gap with that.
docs/translating.md tells how a translation gives such forms.
"""

from collections.abc import Iterable
from datetime import date
from functools import lru_cache, reduce
from gettext import NullTranslations
from numbers import Real
from string import Formatter
from typing import Any, NamedTuple, cast

LIST_STYLES = {"and": "standard", "or": "or"}


class Language(NamedTuple):
    locale: str  # as Babel names it, for numbers, lists and dates
    translations: NullTranslations


ENGLISH = Language("en", NullTranslations())
_language = ENGLISH


def use_language(language: Language) -> None:
    """Choose the player's language, for this whole process."""
    global _language
    _language = language


class Phrase:
    """A sentence or a label with its values, which is in no language yet.

    The template must be written out where the phrase is made, so that it can be extracted.
    """

    def __init__(self, template: str, /, **values: object) -> None:
        self.template, self.values = template, values

    def translated(self) -> str:
        return self.in_language(_language)

    def __str__(self) -> str:
        return self.in_language(ENGLISH)

    def forms(self) -> list[str]:
        """Return every form that the phrase has in the player's language."""
        return [
            self.in_language(_language, form) for form in forms_in(self._template_in(_language))
        ]

    def in_language(self, language: Language, form: str = "") -> str:
        forms = forms_in(self._template_in(language))
        try:
            return GapFiller(language).format(forms.get(form, forms[""]), **self.values)
        except (LookupError, ValueError):
            if language is ENGLISH:
                raise
            return str(self)  # a mistyped gap in a translation must not stop the game

    def _template_in(self, language: Language) -> str:
        return language.translations.gettext(self.template)

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and vars(other) == vars(self)

    def __hash__(self) -> int:
        return hash(self.template)

    def __repr__(self) -> str:
        return f"{type(self).__name__}({str(self)!r})"


class PluralPhrase(Phrase):
    """A phrase whose form depends on a number, which fills its gap `{count}`."""

    def __init__(self, one: str, several: str, count: int, /, **values: object) -> None:
        super().__init__(one, count=count, **values)
        self.several, self.count = several, count

    def _template_in(self, language: Language) -> str:
        return language.translations.ngettext(self.template, self.several, self.count)


class ContextPhrase(Phrase):
    """A phrase that is translated apart from others with the same English, for its context."""

    def __init__(self, context: str, template: str, /, **values: object) -> None:
        super().__init__(template, **values)
        self.context = context

    def _template_in(self, language: Language) -> str:
        return language.translations.pgettext(self.context, self.template)


def forms_in(translation: str) -> dict[str, str]:
    """Return a translation's forms by their names. The usual form has none.

    >>> forms_in("nach links|bare=links")
    {'': 'nach links', 'bare': 'links'}
    """
    usual, *others = translation.split("|")
    return {"": usual} | dict(other.partition("=")[::2] for other in others)


def gettext(template: str, /, **values: object) -> str:
    """Return the sentence in the player's language. Never call this while a module is imported."""
    return Phrase(template, **values).translated()


def ngettext(one: str, several: str, count: int, /, **values: object) -> str:
    return PluralPhrase(one, several, count, **values).translated()


def as_phrase(text: Phrase | str) -> Phrase:
    """Return a phrase as it is, and make one of text that is not to be translated."""
    return text if isinstance(text, Phrase) else Phrase("{text}", text=text)


def joined(sentences: Iterable[Phrase | str | None]) -> Phrase:
    """Return whole sentences as one paragraph, leaving out the missing ones."""
    whole, *others = [as_phrase(each) for each in sentences if each] or [as_phrase("")]
    for each in others:
        # Translators: two whole sentences in a row. Leave out the space if you write none.
        whole = Phrase("{first} {second}", first=whole, second=each)
    return whole


def paragraph(*sentences: Phrase | str | None) -> str:
    """Return whole sentences as one paragraph in the player's language."""
    return joined(sentences).translated()


def number(value: float, form: str = "") -> str:
    """Write a number that stands alone, as the gap `{value:FORM}` would."""
    return GapFiller(_language).format_field(value, form)


def number_phrase(value: float, form: str = "") -> Phrase:
    """Return a number that stands alone, in no language yet."""
    template = f"{{value:{form}}}"  # it is no message, so it is not written out in the call
    return Phrase(template, value=value)


class GapFiller(Formatter):
    def __init__(self, language: Language) -> None:
        self.language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        value, locale = getattr(value, "phrase", value), self.language.locale
        if isinstance(value, Phrase):
            return value.in_language(self.language, format_spec)
        if isinstance(value, str):
            return value  # it has no forms
        style, _, form = format_spec.partition(",")
        if style == "list":  # Babel has no such style in every language
            items: list[Any] = [self.format_field(item, form) for item in value]
            # Translators: two entries of a list that has no "and", such as 2, 4, 8.
            whole = reduce(lambda one, other: Phrase("{one}, {other}", one=one, other=other), items)
            return self.format_field(whole, "")
        if style in LIST_STYLES:
            from babel.lists import format_list

            items = [self.format_field(item, form) for item in value]
            return format_list(items, LIST_STYLES[style], locale)  # type: ignore[arg-type]
        if isinstance(value, date):
            from babel.dates import format_date

            return with_usual_spaces(format_date(value, format_spec or "medium", locale))
        if isinstance(value, Real) and format_spec != "d":
            return written_number(cast(float, value), format_spec, locale)
        return format(value, format_spec)


@lru_cache(maxsize=256, typed=True)  # Babel is slow, and a window writes the same at every frame
def written_number(value: Any, form: str, locale: str) -> str:
    from babel import Locale, numbers

    decimals = "0" * int(form[1:-1]) if form.startswith(".") else ""
    if form == "compact":
        text = numbers.format_compact_decimal(
            value, format_type="long", locale=locale, fraction_digits=1
        )
    elif form == "percent" or form.endswith("%"):
        usual = Locale.parse(locale).percent_formats[None].pattern  # with its sign and its space
        text = numbers.format_percent(
            value, usual.replace("0", f"0.{decimals}".rstrip(".")), locale
        )
    elif form == "g":
        text = numbers.format_decimal(float(f"{value:g}"), None, locale, decimal_quantization=False)
    else:
        pattern = f"#,##0.{decimals}".rstrip(".") if form else None
        text = numbers.format_decimal(value, pattern, locale)
    return with_usual_spaces(text)


def with_usual_spaces(text: str) -> str:
    """Replace the narrow space of French numbers and Russian dates, which our font lacks."""
    return text.replace("\N{NARROW NO-BREAK SPACE}", "\N{NO-BREAK SPACE}")

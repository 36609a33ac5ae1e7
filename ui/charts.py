"""Draws the charts. matplotlib is slow to import, so that waits for the first chart."""

import io
import math
import textwrap
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import cycle
from pathlib import Path
from statistics import fmean
from typing import Any, NamedTuple

from ai.lab.comparison import Report, ranked
from ai.lab.files import replacing
from ai.lab.runs import Run, large_tiles
from ai.lab.standings import Standings, TournamentRun
from ai.lab.tables import width_of
from ai.printable import escaped
from ai.registry import all_options
from game.errors import InputError, quoted
from game.words import Phrase, PluralPhrase, as_phrase, number_phrase
from ui.core.themes import CHINESE_FONT, FONT, SERIES, THEMES, Theme, blend

FORMATS = (".png", ".svg", ".pdf")
FONTS = {"mc2048": FONT, "mc2048 Chinese": CHINESE_FONT}  # by the names that we give matplotlib
FAMILY = next(iter(FONTS))
NARROWEST_PANEL = 2.6  # inches. Panels that would be narrower stand in two rows
LETTERS_AN_INCH = 12  # of a title
DIGITS_AN_INCH = 12  # along an axis
TREND_GAMES = 10
LINE_STYLES = ("o-", "s--", "^:", "D-.", "v-", "x--", "*:", "P-.")
MOST_COLOURED = 2 * len(SERIES)  # players that a chart can tell apart by colour

Figure = Any
Axes = Any
Words = Callable[[Phrase], str]  # `str` for the commands' English, or `Phrase.translated`
# Translators: under a chart. The lines show how far each figure can be trusted.
INTERVALS = Phrase("Lines are 95% intervals")


class ChartLook(NamedTuple):
    theme: Theme
    words: Words = str

    def number(self, value: float, form: str = ".0f") -> str:
        return self.words(number_phrase(value, form))

    def ticks(self, form: str = ".0f") -> Callable[[float, object], str]:
        return lambda value, _: self.number(value, form)


def check_format(path: Path) -> None:
    if path.suffix.lower() not in FORMATS:
        raise InputError(
            Phrase(
                "The name of a chart must end in {endings:or}: {path}",
                endings=FORMATS,
                path=str(path),
            )
        )


def figure_bytes(figure: Figure, dpi: float, suffix: str = ".png") -> bytes:
    image = io.BytesIO()
    figure.savefig(image, format=suffix[1:].lower(), dpi=dpi)
    return image.getvalue()


def save(figure: Figure, path: Path) -> None:
    data = figure_bytes(figure, figure.dpi, path.suffix)
    with replacing(path) as file:
        file.write(data)


def with_fonts(texts: Sequence[str]) -> tuple[list[str], dict[str, Any]]:
    """Return a user's texts, and the settings that draw them: system fonts where ours has no glyph.

    A character that no font has is written as its code, since a box would hide whose name it is.
    """
    fonts = {character: font_with(character) for text in texts for character in text}
    shown = ["".join(each if fonts[each] else escaped(each) for each in text) for text in texts]
    families = list(dict.fromkeys([FAMILY, *filter(None, fonts.values())]))
    return shown, {"fontfamily": families, "parse_math": False}  # or two $ would make a formula


@cache
def add_our_fonts() -> None:
    """List them as of the usual weight, which is what matplotlib asks for, though they are bold."""
    from matplotlib.font_manager import FontEntry, fontManager

    for name, file in FONTS.items():
        fontManager.ttflist.append(FontEntry(str(file), name=name, weight=400, size="scalable"))


@cache
def font_with(character: str) -> str:
    """Return the name of a font that has this character, ours if it does, or else nothing."""
    from matplotlib.font_manager import FontProperties, findfont, fontManager, get_font

    add_our_fonts()
    upright = [font for font in fontManager.ttflist if font.style == "normal"]
    upright.sort(key=lambda font: (font.name not in FONTS, font.weight != 400, font.name))
    for font in upright:
        if "lastresort" in font.name.lower().replace(" ", ""):  # it has a box for every character
            continue
        with suppress(OSError, RuntimeError):  # it is gone since matplotlib listed it, or damaged
            if get_font(font.fname).get_char_index(ord(character)):
                chosen = findfont(FontProperties(family=[font.name]))  # of that name's files
                if get_font(chosen).get_char_index(ord(character)):
                    return font.name
    return ""


def new_figure(
    look: ChartLook, panels: int, inches: tuple[float, float]
) -> tuple[Figure, list[Axes]]:
    from matplotlib.figure import Figure

    add_our_fonts()
    theme, rows = look.theme, 2 if panels > 2 and inches[0] / panels < NARROWEST_PANEL else 1
    figure = Figure(inches, dpi=120, facecolor=theme.page, layout="constrained")
    grid = figure.add_gridspec(rows, math.ceil(panels / rows))
    made = [figure.add_subplot(grid[index]) for index in range(panels)]
    for axes in made:
        axes.set(facecolor=theme.page, axisbelow=True)
        axes.grid(axis="y", color=blend(theme.page, theme.text, 0.2), linewidth=0.6)
        axes.spines[:].set_visible(False)
        axes.tick_params(which="both", colors=theme.text, length=0, labelsize=9)
        axes.tick_params(which="both", labelfontfamily=FAMILY)
        axes.yaxis.set_major_formatter(look.ticks())
    return figure, made


def panel_inches(axes: Axes) -> float:
    """Return about how wide a panel will be, less the numbers on its upright axis."""
    return float(axes.figure.get_figwidth() / axes.get_gridspec().ncols - 0.5)


def set_tile_ticks(axes: Axes, tiles: Sequence[int]) -> None:
    """Write a tile under each bar, on a slant if they would run together."""
    labels = list(map(str, tiles))
    digits = len(labels) * (max(map(len, labels), default=0) + 2)
    is_crowded = digits > DIGITS_AN_INCH * panel_inches(axes)
    axes.set_xticks(range(len(labels)), labels, rotation=60 if is_crowded else 0)


def set_titles(axes: Axes, look: ChartLook, title: Phrase, x_label: Phrase) -> None:
    """Write the two, on as many lines as the panel's width takes."""
    inches = panel_inches(axes)
    texts, fonts = with_fonts([look.words(title), look.words(x_label)])  # they may name a parameter
    above, below = (
        textwrap.fill(text, max(int(letters * inches * len(text) / width_of(text)), 8))
        for text, letters in zip(texts, (LETTERS_AN_INCH, 1.2 * LETTERS_AN_INCH))
    )
    axes.set_title(above, color=look.theme.text, loc="left", fontsize=11, **fonts)
    axes.set_xlabel(below, color=look.theme.text, fontsize=9, **fonts)


def colour_of(index: int, runs: Sequence[Run], theme: Theme) -> str:
    if len(runs) == 1:
        return theme.accent
    colour = SERIES[index % len(SERIES)]
    return colour if index < len(SERIES) else blend(colour, theme.text, 0.6)


def chart_of(results: object) -> Figure:
    if not isinstance(results, Run | Report | Standings):
        raise InputError(
            f"chart takes what simulate, compare or tournament returns, not {quoted(results)}"
        )
    runs = [results] if isinstance(results, Run) else results.runs
    figure = (ranking_chart if isinstance(results, Standings) else results_chart)(
        runs, THEMES["light"]
    )
    figure._repr_png_ = partial(figure_bytes, figure, 80)  # so that a notebook shows it
    return figure


def results_chart(
    runs: Sequence[Run], theme: Theme, inches: tuple[float, float] | None = None, words: Words = str
) -> Figure:
    if len(runs) > MOST_COLOURED:
        return ranking_chart(runs, theme)
    number, look = varied_number(runs), ChartLook(theme, words)
    panels = 2 + (len(runs) > 1) + bool(number)
    figure, axes = new_figure(look, panels, inches or (4.2 * panels, 4))
    if number:
        draw_sweep(axes.pop(0), runs, number, look)
    draw_tile_rates(axes[0], runs, look)
    draw_spread(axes[1], runs, look)
    if len(runs) > 1:
        draw_strength(axes[2], runs, look)
        bars, labels = axes[0].containers[1::2], [words(run.phrase) for run in runs]
        letters = int(9.5 * figure.get_figwidth())
        columns = max(min(6, letters // (8 + max(map(width_of, labels)))), 1)
        add_legend(figure, bars, labels, theme, loc="outside lower center", ncols=columns)
    return figure


def ranking_chart(runs: Sequence[Run], theme: Theme) -> Figure:
    """Draw a bar for each of many players, and the score against a number if one varies."""
    order, number = [run for _, run in ranked(runs)], varied_number(runs)
    labels, fonts = with_fonts([marked_label(run) for run in order])
    width = 7 * (1 + bool(number)) + max(max(map(width_of, labels)) - 30, 0) / 12
    look = ChartLook(theme)
    figure, axes = new_figure(look, 1 + bool(number), (width, 1.5 + len(runs) / 4.5))
    if number:
        draw_sweep(axes[0], runs, number, look)
    bars, places = axes[-1], range(len(order))
    means, margins = [run.mean_score for run in order], [run.margin or 0 for run in order]
    bars.barh(places, means, xerr=margins, color=theme.accent, error_kw={"ecolor": theme.text})
    bars.set_yticks(places, labels, **fonts)
    bars.set(ylim=(len(order) - 0.4, -0.6), xlim=(0, None))
    bars.xaxis.set_major_formatter(look.ticks())
    bars.grid(axis="y", visible=False)
    set_titles(bars, look, Phrase("Mean score"), INTERVALS)
    return figure


def marked_label(run: Run) -> str:
    if isinstance(run, TournamentRun) and run.problem:
        return f"{run.label} (not run)"
    forfeits = len(run.forfeits) if isinstance(run, TournamentRun) else 0
    return f"{run.label} ({forfeits} forfeited)" if forfeits else run.label


def add_legend(
    where: Any, marks: Sequence[Any], labels: Sequence[str], theme: Theme, **place: Any
) -> None:
    # matplotlib would drop a label that starts with _.
    style = {"frameon": False, "labelcolor": theme.text, "fontsize": 9}
    legend = where.legend(marks, ["x"] * len(labels), **style, **place)
    shown, fonts = with_fonts(labels)
    for text, label in zip(legend.get_texts(), shown):
        text.set(text=label, **fonts)


def varied_number(runs: Sequence[Run]) -> str:
    """Return the numeric setting that takes the most values for one AI, or "" if none varies."""
    values = defaultdict(set)
    for run in runs:
        for name, value in run.settings().items():
            if type(value) in (int, float):
                values[run.ai, name].add(value)
    most = max(values, key=lambda key: len(values[key]), default=None)
    return most[1] if most and len(values[most]) > 1 else ""


def draw_sweep(axes: Axes, runs: Sequence[Run], number: str, look: ChartLook) -> None:
    """Draw the score against that number, with a line for each choice of the other settings."""
    series: dict[str, list[Any]] = defaultdict(list)
    for run in runs:
        if type(value := run.settings().get(number)) in (int, float):
            options, parameters = (
                {name: v for name, v in settings.items() if name != number}
                for settings in (run.player.options, run.player.parameters)
            )
            label = look.words(replace(run.player, options=options, parameters=parameters).label)
            series[label].append((value, run.mean_score, run.margin or 0))
    lines = [  # with no colour, since in the other panels a colour is a player
        axes.errorbar(*zip(*sorted(points)), fmt=style, color=look.theme.text, elinewidth=0.6)
        for points, style in zip(series.values(), cycle(LINE_STYLES))
    ]
    ticks = sorted({value for points in series.values() for value, _, _ in points})
    if ticks[0] > 0 and ticks[-1] >= 20 * ticks[0]:
        axes.set_xscale("log")
    if len(ticks) <= MOST_COLOURED:
        axes.set_xticks(ticks, [look.number(tick, "g") for tick in ticks])
        axes.xaxis.set_minor_formatter("")
    axes.set_ylim(bottom=0)
    titles = (option.title for option in all_options() if option.name == number)
    name = next(filter(None, titles), number)
    # Translators: under a chart. The setting is such as "Simulations".
    below = Phrase("{setting}; lines are 95% intervals", setting=name)
    set_titles(axes, look, Phrase("Mean score"), below)
    if len(series) > 1:
        add_legend(axes, lines, list(series), look.theme)


def draw_tile_rates(axes: Axes, runs: Sequence[Run], look: ChartLook) -> None:
    theme = look.theme
    tiles, width = large_tiles(runs), 0.8 / len(runs)
    for index, run in enumerate(runs):
        rates = [run.reached(tile) for tile in tiles]
        axes.bar(
            [place - 0.4 + (index + 0.5) * width for place in range(len(tiles))],
            [rate.value for rate in rates],
            width,
            yerr=list(zip(*[(rate.value - rate.low, rate.high - rate.value) for rate in rates])),
            color=colour_of(index, runs, theme),
            error_kw={"ecolor": theme.text, "linewidth": 0.8},
        )
    set_tile_ticks(axes, tiles)
    axes.yaxis.set_major_formatter(look.ticks("percent"))
    set_titles(axes, look, Phrase("Games that reached each tile"), INTERVALS)


def draw_spread(axes: Axes, runs: Sequence[Run], look: ChartLook) -> None:
    theme = look.theme
    scores = [[game.score for game in run.games] for run in runs]
    if len(runs) == 1:
        axes.hist(scores[0], bins=24, color=theme.accent, rwidth=0.9)
        axes.xaxis.set_major_formatter(look.ticks())
        axes.locator_params(nbins=4, integer=True)
        set_titles(axes, look, Phrase("Games by score"), Phrase("Score"))
        return
    parts = axes.violinplot(scores, showextrema=False, showmedians=True, widths=0.85)
    parts["cmedians"].set_color(theme.text)
    for index, body in enumerate(parts["bodies"]):
        body.set(color=colour_of(index, runs, theme), alpha=1)
    axes.set_xticks([])
    set_titles(axes, look, Phrase("The spread of scores"), Phrase("Lines are medians"))


def draw_strength(axes: Axes, runs: Sequence[Run], look: ChartLook) -> None:
    theme = look.theme
    for index, run in enumerate(runs):
        milliseconds, colour = 1000 * run.seconds_per_move, colour_of(index, runs, theme)
        axes.errorbar(milliseconds, run.mean_score, run.margin, fmt="o", color=colour)
    axes.set_xscale("log")
    axes.xaxis.set_major_formatter(look.ticks("g"))
    axes.xaxis.set_minor_formatter("")
    costs = [math.log10(1000 * run.seconds_per_move or 1) for run in runs]
    axes.set_xlim(10 ** math.floor(min(costs) - 0.05), 10 ** math.ceil(max(costs) + 0.05))
    axes.set_ylim(bottom=0)
    # Translators: the cost is the time that an AI takes.
    title = Phrase("Mean score against cost")
    set_titles(axes, look, title, Phrase("Milliseconds a move; lines are 95% intervals"))


def learning_curve(points: Sequence[tuple[float, float]], theme: Theme) -> Figure:
    figure, (axes,) = new_figure(look := ChartLook(theme), 1, (7, 3.5))
    minutes, scores = [seconds / 60 for seconds, _ in points], [score for _, score in points]
    axes.plot(minutes, scores, color=theme.accent, linewidth=2)
    set_titles(axes, look, *map(as_phrase, ["Mean score in training, with no search", "Minutes"]))
    return figure


class PastGame(NamedTuple):
    score: int
    accuracy: float | None
    tile: int
    had_help: bool


def progress_chart(games: Sequence[PastGame], theme: Theme, inches: tuple[float, float]) -> Figure:
    """Draw the score, accuracy and largest tile of each game, oldest first.

    A game with help is a ring, and counts for no mean or share.
    """
    helped = {n for n, game in enumerate(games, 1) if game.had_help}
    known = {n: game.accuracy for n, game in enumerate(games, 1) if game.accuracy is not None}
    tiles = [game.tile for game in games if not game.had_help]
    look = ChartLook(theme, Phrase.translated)
    figure, axes = new_figure(look, 1 + bool(known) + bool(tiles), inches)
    scores = {n: game.score for n, game in enumerate(games, 1)}
    draw_trend(axes[0], scores, helped, Phrase("Score"), look)
    if known:
        draw_trend(axes[1], known, helped, Phrase("Accuracy"), look)
        axes[1].set_ylim(top=103)
    if tiles:
        draw_tiles_reached(axes[-1], tiles, look)
    return figure


def draw_tiles_reached(axes: Axes, tiles: Sequence[int], look: ChartLook) -> None:
    theme = look.theme
    shown = [max(tiles) >> halvings for halvings in range(4, -1, -1) if max(tiles) >> halvings > 1]
    shares = [fmean(largest >= tile for largest in tiles) for tile in shown]
    bars = axes.bar(range(len(shown)), shares, color=theme.accent)
    set_tile_ticks(axes, shown)
    labels = [look.number(share, "percent") for share in shares]
    axes.bar_label(bars, labels, color=theme.text, fontsize=9, fontfamily=FAMILY)
    axes.set(yticks=[], ylim=(0, 1.15))
    set_titles(axes, look, Phrase("Tiles reached"), Phrase("The share of games with no help"))


def draw_trend(
    axes: Axes, by_game: Mapping[int, float], helped: set[int], title: Phrase, look: ChartLook
) -> None:
    theme = look.theme
    alone, ringed = sorted(by_game.keys() - helped), sorted(by_game.keys() & helped)
    values, size = [by_game[game] for game in alone], 4 if len(by_game) < 200 else 1
    trend = [fmean(values[max(n - TREND_GAMES, 0) : n]) for n in range(1, len(values) + 1)]
    axes.plot(alone, values, "o", color=blend(theme.page, theme.text, 0.6), markersize=size)
    with_help = [by_game[game] for game in ringed]
    axes.plot(ringed, with_help, "o", color=theme.text, fillstyle="none", markersize=size + 2)
    axes.plot(alone, trend, color=theme.accent, linewidth=2)
    axes.locator_params(nbins=4, integer=True, min_n_ticks=1)
    axes.set_ylim(bottom=0)
    line = PluralPhrase(
        "Line: the mean of up to {count} game", "Line: the mean of up to {count} games", TREND_GAMES
    )
    set_titles(axes, look, title, line)

"""A student's page of feedback on a tournament. It stands alone, and tells of no other player.

It names no seed either, since a hand-in that is mended later plays the same games again.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from html import escape
from pathlib import Path
from typing import NamedTuple

from ai.coach.facts import corner_of
from ai.lab.comparison import ranked
from ai.lab.entrants import Entrant
from ai.lab.games import Forfeit, GameSetup, Result
from ai.lab.limits import DEFAULT_MEMORY, SPARE_MOVES, Limits
from ai.lab.standings import Standings, TournamentRun
from ai.lab.tables import as_html, duration, share
from ai.own.code import OwnPlayer
from ai.printable import printable_lines
from ai.registry import entry_of
from game import Board
from game.formats.typed_grid import write_position
from game.pictures import as_svg

PAGE = Path(__file__).with_name("feedback.html")
FORFEITS = {
    "error": "It crashed",
    "illegal": "It made no legal move",
    "time": "It ran out of time",
    "memory": "It used too much memory",
}
PLAIN_NAME = re.compile(r"\w[\w. -]*")  # which any shell takes as it is, within quotes
MOST_KINDS = 10  # of forfeit, that are shown with their boards
CHART_WIDTH, CHART_ROWS = 600, 7


class Placing(NamedTuple):
    """Where a player stands in the ranking."""

    rank: int
    players: int
    sharing: int  # how many have that rank
    our_ais: int  # among the players


def feedback_pages(
    entrants: Sequence[Entrant], standings: Standings, setup: GameSetup, limits: Limits
) -> dict[str, Callable[[], str]]:
    """Return a function that writes the page, by the name of each player but our own AIs."""
    ranks = {run.name: rank for rank, run in ranked(standings.runs)}
    sharing = Counter(ranks.values())
    ours = {entrant.name for entrant in entrants if entrant.player and entry_of(entrant.player)}
    pages: dict[str, Callable[[], str]] = {}
    for entrant, run in zip(entrants, standings.runs):
        if run.name not in ours:
            place = Placing(ranks[run.name], len(ranks), sharing[ranks[run.name]], len(ours))
            pages[run.name] = partial(page, run, entrant, place, setup, limits)
    return pages


def page(
    run: TournamentRun, entrant: Entrant, place: Placing, setup: GameSetup, limits: Limits
) -> str:
    player = entrant.player
    file = Path(player.code.place).name if isinstance(player, OwnPlayer) else ""
    parts = [tag("h1", run.label), paragraph(rules(run, setup, limits), "quiet")]
    if run.problem:
        parts += [tag("h2", "Your hand-in was not run"), paragraph(run.problem.detail)]
        parts.append(paragraph(f"So it scored 0, which is rank {place.rank} of {place.players}."))
    else:
        figures = {"Rank": f"{place.rank} of {place.players}", **main_figures(run)}
        parts += [headline(figures), *notes(entrant, place), *forfeits(run)]
        if any(game.moves for game in run.games):
            parts += [*scores(run), *tiles(run), *endings(run)]
    parts += next_step(run, file, setup, limits)
    before, _, after = PAGE.read_text("utf-8").partition("{body}")
    return before.replace("{title}", text(run.label)) + "\n".join(parts) + after


def rules(run: TournamentRun, setup: GameSetup, limits: Limits) -> str:
    games = "the same game" if len(run.games) == 1 else f"the same {len(run.games):,} games"
    odds = "" if setup.board.has_usual_odds else f", where {run.fours:.0%} of new tiles are 4s"
    return (
        f"Everyone played {games} of 2048 on a {run.size}×{run.size} board{odds}. "
        f"A move could take {1000 * limits.move_seconds:,.0f} ms, with "
        f"{1000 * limits.spare_seconds:,.0f} ms to spare in a game, and a player could use "
        f"{limits.megabytes:,} MB."
    )


def main_figures(run: TournamentRun) -> dict[str, str]:
    has_moved = any(game.moves for game in run.games)
    return {
        "Mean score": run.figures(())["Mean score"] if has_moved else "0",
        "Time a move": str(duration(run.seconds_per_move)) if has_moved else "no move",
        "Forfeits": f"{len(run.forfeits):,} of {len(run.games):,}",
    }


def headline(figures: dict[str, str]) -> str:
    items = (f"<div>{tag('dt', name)}{tag('dd', value)}</div>" for name, value in figures.items())
    return f"<dl>{''.join(items)}</dl>"


def notes(entrant: Entrant, place: Placing) -> Iterator[str]:
    words = []
    if isinstance(player := entrant.player, OwnPlayer):
        words.append(f"Your player was {player.code.name}, in {Path(player.code.place).name}.")
    if entrant.uses:
        words.append(f"The ranking notes that it imports our {', '.join(entrant.uses)}.")
    if place.sharing > 1:
        words.append(f"{place.sharing} players share its rank.")
    if place.our_ais:
        words.append(f"The ranks include {place.our_ais} of mc2048's own AIs, to compare with.")
    if words:
        yield paragraph(" ".join(words))


def forfeits(run: TournamentRun) -> Iterator[str]:
    """Show the first game of each kind of forfeit, the commonest kind first."""
    kinds: dict[tuple[str, str], list[tuple[int, Result]]] = defaultdict(list)
    for number, game in enumerate(run.games, 1):
        if forfeit := run.forfeits.get(game.seed):
            kinds[kind_of(forfeit)].append((number, game))
    if kinds:
        yield tag("h2", "Forfeits")
        yield paragraph("A forfeit ends that game at its score so far, so mend these first.")
    for games in sorted(kinds.values(), key=len, reverse=True)[:MOST_KINDS]:
        number, first = games[0]
        forfeit = run.forfeits[first.seed]
        where = f"{len(games):,} games, first in game" if games[1:] else "game"
        yield tag("h3", f"{FORFEITS[forfeit.reason]} in {where} {number}")
        board = picture(run.last_boards[first.seed]) if forfeit.has_begun else ""
        yield f'<div class="beside">{board}{tag("pre", forfeit.detail)}</div>'
    if len(kinds) > MOST_KINDS:
        yield paragraph(f"Only {MOST_KINDS} of {len(kinds):,} kinds of forfeit are shown.")


def kind_of(forfeit: Forfeit) -> tuple[str, str]:
    """Return the reason and the traceback's last place, which tells one crash from another."""
    places = [line for line in forfeit.detail.splitlines() if line.startswith('  File "')]
    return forfeit.reason, places[-1] if places else ""


def scores(run: TournamentRun) -> Iterator[str]:
    yield tag("h2", "Scores")
    lowest = min(game.score for game in run.games)
    yield paragraph(
        f"The lowest was {lowest:,}, the median {run.median_score:,.0f}, and the best "
        f"{run.best.score:,}."
    )
    if run.margin is not None:
        yield score_chart(run, run.margin)
        low, high = max(run.mean_score - run.margin, 0), run.mean_score + run.margin
        crosses = ", and a cross is one that was forfeited" if run.forfeits else ""
        yield paragraph(
            f"Each dot is a game{crosses}. The line is the mean, and the band is its 95% interval: "
            f"over very many games, the mean would probably be between {low:,.0f} and {high:,.0f}."
        )


def score_chart(run: TournamentRun, margin: float) -> str:
    most = max(run.best.score, run.mean_score + margin, 1)

    def x(score: float) -> float:
        return round(CHART_WIDTH * max(score, 0) / most, 1)

    low, high, mean = x(run.mean_score - margin), x(run.mean_score + margin), x(run.mean_score)
    parts = [f'<rect class="band" x="{low}" width="{high - low:.1f}" height="80"/>']
    for number, game in enumerate(run.games):
        left, top = x(game.score), 10 + 10 * (number % CHART_ROWS)
        if game.seed in run.forfeits:
            parts.append(f'<path class="cross" d="M{left - 4:.1f} {top - 4}l8 8m0 -8l-8 8"/>')
        else:
            parts.append(f'<circle cx="{left}" cy="{top}" r="4"/>')
    parts.append(f'<path class="line" d="M{mean} 0v80M0 80h{CHART_WIDTH}"/>')
    step = 10 ** (len(str(round(most))) - 1)
    for score in range(0, round(0.97 * most), step if most > 4 * step else max(step // 2, 1)):
        parts.append(f'<text x="{x(score)}" y="98" text-anchor="middle">{score:,}</text>')
    frame = f'viewBox="-6 0 {CHART_WIDTH + 12} 104" role="img" aria-label="The score of each game"'
    return f'<svg class="chart" {frame}>{"".join(parts)}</svg>'


def tiles(run: TournamentRun) -> Iterator[str]:
    yield tag("h2", "Tiles reached")
    largest = Counter(game.max_tile for game in run.games)
    yield as_html(
        [
            {
                "Tile": str(tile),
                "Games that reached it (95% interval)": share(run.reached(tile)),
                "Games that got no further": f"{largest[tile]:,}",
            }
            for tile in sorted(largest)
        ]
    )


def endings(run: TournamentRun) -> Iterator[str]:
    yield tag("h2", "How the games ended")
    ends = Counter(ending_of(game, run.forfeits.get(game.seed)) for game in run.games)
    yield as_html([{"The end": end, "Games": f"{count:,}"} for end, count in ends.most_common()])
    stuck = sorted((game for game in run.games if game.over), key=lambda game: game.score)
    if not stuck:
        return
    cornered = sum(bool(corner_of(run.last_boards[game.seed])) for game in stuck)
    yield paragraph(
        f"In {cornered:,} of the {len(stuck):,} that had no move left, the largest tile was in a "
        "corner. These are the last boards of the worst, a middling one and the best:"
    )
    figures = [
        f"<figure>{picture(run.last_boards[game.seed])}"
        f"{tag('figcaption', f'{game.score:,} points in {game.moves:,} moves')}</figure>"
        for game in dict.fromkeys([stuck[0], stuck[len(stuck) // 2], stuck[-1]])
    ]
    yield f'<div class="beside">{"".join(figures)}</div>'


def ending_of(game: Result, forfeit: Forfeit | None) -> str:
    if forfeit:
        return FORFEITS[forfeit.reason]
    return "No move was left" if game.over else "The game was cut at the move limit"


def next_step(run: TournamentRun, file: str, setup: GameSetup, limits: Limits) -> Iterator[str]:
    file = file if PLAIN_NAME.fullmatch(file) else "YOUR_FILE_OR_ZIP"
    file = f'"{file}"' if " " in file else file
    odds = "" if setup.board.has_usual_odds else f" --fours {run.fours}"
    board = ("" if run.size == 4 else f" --size {run.size}") + odds
    yield tag("h2", "What to try next")
    if run.forfeits:
        yield paragraph(
            "Before you hand it in again, try it like this. It must give one row, with no forfeits."
        )
        yield tag("pre", f"mc2048 tournament {file} --games 5 {flags_of(limits)}{board}")
    for seed, forfeit in run.forfeits.items():
        if forfeit.has_begun and forfeit.reason in ("error", "illegal"):
            yield paragraph("This asks it for a move on the board of its first such forfeit:")
            position = write_position(run.last_boards[seed])
            yield tag("pre", f'mc2048 hint "{position}" --ai {file}{odds}')
            break
    if any(game.over for game in run.games):
        yield paragraph("To see why it loses, have it play some games, and have those reviewed:")
        yield tag("pre", f"mc2048 simulate --ai {file}{board} --save games\nmc2048 review games")


def flags_of(limits: Limits) -> str:
    """Return what to type for these limits, leaving out what is usual."""
    move_time, spare_time = round(1000 * limits.move_seconds), round(1000 * limits.spare_seconds)
    spare = "" if spare_time == SPARE_MOVES * move_time else f" --spare-time {spare_time}"
    memory = "" if limits.megabytes == DEFAULT_MEMORY else f" --memory {limits.megabytes}"
    return f"--move-time {move_time}{spare}{memory}"


def picture(board: Board) -> str:
    label = f"The board {write_position(board)}"
    return f'<div class="board" role="img" aria-label="{label}">{as_svg(board.rows)}</div>'


def paragraph(words: str, style: str = "") -> str:
    return f'<p class="{style}">{text(words)}</p>' if style else tag("p", words)


def tag(name: str, words: str) -> str:
    return f"<{name}>{text(words)}</{name}>"


def text(words: str) -> str:
    return escape(printable_lines(words))

"""What `--save` does for `simulate` and `tournament` alike."""

from argparse import Namespace
from collections.abc import Callable, Sequence

from ai.lab.batch import seed_range
from ai.lab.files import file_names
from ai.lab.saving import EARLIER, SavedGames, SaveFolder
from ui.commands.outputs import tell
from ui.core.wording.english import counted

MOST_NAMED = 5


def seeds_of(options: Namespace, save: SaveFolder | None, draw: Callable[[], int]) -> range:
    """Return the seeds. With no --seed, a folder keeps the one that was first drawn for it."""
    first = options.seed
    if first is None:
        first = save.first_seed(draw) if save else draw()
    return seed_range(first, options.games)


def saved_games(
    save: SaveFolder, labels: Sequence[str], fingerprints: Sequence[str], seeds: range
) -> list[SavedGames]:
    """Return each player's games, and say whose earlier ones no longer count."""
    players = zip(file_names(labels), labels, fingerprints)
    saved = [save.games_of(*each, seeds[0]) for each in players]
    if changed := save.changed:
        who = counted(len(changed), "player") if changed[MOST_NAMED:] else ", ".join(changed)
        tell(
            f"The code or the settings have changed for {who}. "
            f"The games from before are set aside in {save.path / EARLIER}."
        )
    return saved


def tell_what_is_saved(save: SaveFolder, saved: Sequence[SavedGames]) -> None:
    found = sum(games.found for games in saved)
    before = f" {found:,} of them had been played before." if found else ""
    tell(f"The games are saved in {save.path}.{before}")

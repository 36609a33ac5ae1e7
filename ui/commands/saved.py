"""What `--save` does for `simulate` and `tournament` alike."""

from argparse import Namespace
from collections.abc import Callable, Sequence

from ai.lab.batch import seed_range
from ai.lab.files import file_names
from ai.lab.hand_ins import listed
from ai.lab.saving import EARLIER, SavedGames, SaveFolder
from ui.commands.outputs import tell


def seeds_of(options: Namespace, save: SaveFolder | None, draw: Callable[[], int]) -> range:
    """Return the seeds. With no --seed, a folder keeps the one that was first drawn for it."""
    first = options.seed
    if first is None:
        first = save.first_seed(options.command.partition(":")[0], draw) if save else draw()
    return seed_range(first, options.games)


def saved_games(
    save: SaveFolder, labels: Sequence[str], fingerprints: Sequence[str], seeds: range
) -> list[SavedGames]:
    """Return each player's games, and say whose earlier ones no longer count."""
    players = zip(names := file_names(labels), labels, fingerprints)
    saved = [save.games_of(*each, seeds[0]) for each in players]
    if save.changed:
        tell(
            f"The code or the settings have changed for {listed(save.changed)}. "
            f"The games from before are set aside in {save.path / EARLIER}."
        )
    if others := save.others(names):
        tell(f"{save.path} also has games that are not of this run, in: {listed(others)}.")
    return saved


def tell_what_is_saved(save: SaveFolder, saved: Sequence[SavedGames]) -> None:
    found = sum(games.found for games in saved)
    before = f" {found:,} of them had been played before." if found else ""
    tell(f"The games are saved in {save.path}.{before}")

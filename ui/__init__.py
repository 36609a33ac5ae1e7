"""The command line, the launcher, the board window and the text game."""

from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ai import Player

__all__ = ["chart", "watch"]


def watch(player: "Player", seed: int | None = None, *, size: int = 4, speed: float = 10) -> None:
    """Open the board with a copy of this player playing, and return when it is closed.

    `speed` is in moves a second. If the player has a `seed`, it becomes the game's.
    """
    from ui.window.start import watch_from_script  # so that `import ui` loads no toolkit

    watch_from_script(player, seed, size, speed)


def chart(results: Any) -> Any:
    """Return the matplotlib figure that `--plot` draws, for a run, a report or a tournament."""
    from ui.charts import chart_of  # so that `import ui` loads no library

    return chart_of(results)

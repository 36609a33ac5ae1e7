"""Asks any player for moves, in the best way that its registry entry offers."""

from collections import deque
from collections.abc import Iterator
from importlib import import_module

from ai.kernels import has_numba
from ai.kernels.games import Standing
from ai.player import Decision, Player, fit_to_show, note_where
from ai.registry import entry_of, identity, label_of
from game import Board, Game


def think(player: Player, board: Board, seed: int) -> Iterator[Decision]:
    """The decision so far, again and again. The last one is the answer."""
    try:
        if entry := entry_of(player):
            yield from entry.think(player, board)
        else:
            yield fit_to_show(player.choose(board), label_of(identity(player)), board, seed)
    except (Exception, SystemExit) as error:
        note_where(error, board, seed)
        raise


def decide(player: Player, board: Board, seed: int) -> Decision:
    return deque(think(player, board, seed), maxlen=1).pop()


def warm_up(player: Player, board: Board) -> None:
    """Let one of our players compile and load now, so that no move pays for it."""
    if entry := entry_of(player):
        entry.check_size(board.size)
        next(entry.think(player, board))


def head_start(player: Player, size: int, seed: int, max_moves: int) -> Standing:
    """The seed's game, as far as the player can play it in a kernel. `choose` would do the same."""
    standing, entry = None, entry_of(player)
    if entry and entry.whole_games and size == 4 and has_numba():
        standing = import_module(entry.whole_games).play_game(player, seed, max_moves)
    return standing or Standing(Game.new(size, seed).board)

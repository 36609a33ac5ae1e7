"""Many games in one environment, which answers just as Gymnasium's SyncVectorEnv does."""

from collections.abc import Sequence
from numbers import Integral
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.utils import seeding
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space
from numpy.typing import NDArray

from ai.environment.kernel import (
    Flags,
    Numbers,
    empty_games,
    find_afterstates,
    start_games,
    step_games,
)
from ai.environment.rendering import rendered
from ai.environment.single import (
    ILLEGAL_MOVE_LIMIT,
    Environment,
    Exponents,
    Info,
    action_error,
    exponents_of,
    game_seed,
    start_in,
)
from game import Board
from game.board import USUAL_FOURS
from game.errors import InputError, check_range, quoted

COUNTS = range(1, 2**20 + 1)
ACTIONS = np.arange(4)

Seeds = Sequence[int | None]


class VectorEnvironment(VectorEnv[Exponents, Any, Any]):
    """Holds the games in arrays, so that one call of a kernel makes a move in all of them."""

    def __init__(
        self,
        num_envs: int,
        autoreset_mode: AutoresetMode = AutoresetMode.NEXT_STEP,
        render_mode: str | None = None,
        size: int = 4,
        fours: float = USUAL_FOURS,
        afterstates: bool = False,
    ) -> None:
        single = Environment(render_mode, size, fours, afterstates)
        self.gives_afterstates = afterstates
        self.num_envs = check_range("num_envs", num_envs, COUNTS)
        self.mode, self.render_mode, self.size = autoreset_mode, render_mode, size
        self.metadata = single.metadata | {"autoreset_mode": autoreset_mode}
        self.single_action_space = single.action_space
        self.single_observation_space = single.observation_space
        self.action_space = batch_space(single.action_space, self.num_envs)
        self.observation_space = batch_space(single.observation_space, self.num_envs)
        self.games = empty_games(self.num_envs, size, single.game.board.fours)
        # Each game draws the seeds of its later episodes from a generator of its own.
        self.generators: dict[int, np.random.Generator] = {}
        self.ended = np.zeros(self.num_envs, bool)

    def reset(
        self, *, seed: int | Seeds | None = None, options: Info | None = None
    ) -> tuple[Exponents, Info]:
        """Start every game anew, or those that the option "reset_mask" chooses."""
        chosen = np.ones(self.num_envs, bool)
        if isinstance(options, dict) and "reset_mask" in options:
            options = options.copy()
            chosen = self._checked_mask(options.pop("reset_mask"))
        start, seeds = start_in(options, self.size, self.games.fours), self._each_seed(seed)
        self.generators |= {
            game: seeding.np_random(seeds[game])[0]
            for game in np.flatnonzero(chosen).tolist()
            if seeds[game] is not None or game not in self.generators
        }
        self._start(chosen, seeds, start)
        return self.games.boards.copy(), self._info_of(chosen)

    def step(self, actions: Any) -> tuple[Exponents, NDArray[np.float64], Flags, Flags, Info]:
        """Make a move in each game, and replace those that have ended as the mode says."""
        self._check_started()
        if self.mode is AutoresetMode.DISABLED and self.ended.any():
            raise ResetNeeded('a game has ended; call reset(options={"reset_mask": ended}) first')
        playing = ~self.ended
        actions = self._checked_actions(actions, playing)
        if self.ended.any():
            self._start(self.ended)

        rewards, terminated = np.zeros(self.num_envs), np.zeros(self.num_envs, bool)
        step_games(self.games, playing, actions, rewards, terminated)
        truncated = self.games.illegal_moves >= ILLEGAL_MOVE_LIMIT
        self.ended = terminated | truncated

        final = {}
        if self.mode is AutoresetMode.SAME_STEP and self.ended.any():
            final = self._final_info_of(self.ended)
            self._start(self.ended)
        info = final | self._info_of(np.ones(self.num_envs, bool))
        return self.games.boards.copy(), rewards, terminated, truncated, info

    def render(self) -> tuple[Any, ...]:
        self._check_started()
        tiles = np.where(self.games.boards, 2 ** self.games.boards.astype(np.int64), 0)
        return tuple(
            rendered(Board(tuple(map(tuple, rows))), score, self.render_mode)
            for rows, score in zip(tiles.tolist(), self.games.scores.tolist())
        )

    def _start(self, chosen: Flags, seeds: Seeds = (), start: Board | None = None) -> None:
        for game in np.flatnonzero(chosen).tolist():
            seed = seeds[game] if seeds else None
            self.games.seeds[game] = game_seed(seed, self.generators[game])
        start_games(self.games, chosen, exponents_of(start) if start else None)
        self.ended = self.ended & ~chosen

    # Beside each entry of an info, Gymnasium keeps flags that say which games have that entry.

    def _info_of(self, chosen: Flags) -> Info:
        entries: Info = {"action_mask": self.games.masks.copy(), "score": self.games.scores.copy()}
        others = np.flatnonzero(~chosen)
        for entry in entries.values():
            entry[others] = 0
        if self.gives_afterstates:
            entries |= self._afterstates_of(chosen)
        return entries | {f"_{name}": chosen.copy() for name in entries}

    def _afterstates_of(self, chosen: Flags) -> Info:
        points = np.zeros((self.num_envs, len(ACTIONS)), np.int64)
        afterstates = np.zeros((*points.shape, self.size, self.size), np.uint8)
        find_afterstates(self.games, chosen, afterstates, points)
        return {"afterstates": afterstates, "points": points}

    def _final_info_of(self, ended: Flags) -> Info:
        boards = np.full(self.num_envs, None, object)
        for game in np.flatnonzero(ended).tolist():
            boards[game] = self.games.boards[game].copy()
        return {
            "final_obs": boards,
            "_final_obs": ended.copy(),
            "final_info": self._info_of(ended),
            "_final_info": ended.copy(),
        }

    # What the caller gives is checked before any game changes.

    def _check_started(self) -> None:
        if not self.generators:
            raise ResetNeeded("no game has started; call reset() first")

    def _each_seed(self, seed: Any) -> Seeds:
        if seed is None:
            return [None] * self.num_envs
        if isinstance(seed, Integral):
            return range(int(seed), int(seed) + self.num_envs)
        if np.shape(seed) != (self.num_envs,):
            raise InputError(
                f"seed is a whole number or a list of {self.num_envs:,}, not {quoted(seed)}"
            )
        return [int(each) if isinstance(each, Integral) else each for each in seed]

    def _checked_mask(self, mask: object) -> Flags:
        if not (isinstance(mask, np.ndarray) and mask.dtype == bool):
            raise TypeError(f"reset_mask is a NumPy array of bools, not {quoted(mask)}")
        if mask.shape != (self.num_envs,) or not mask.any():
            raise InputError(
                f"reset_mask needs {self.num_envs:,} bools, of which one or more are true, "
                f"not {quoted(mask)}"
            )
        if not mask.all():
            self._check_started()
        return mask.copy()

    def _checked_actions(self, given: object, playing: Flags) -> Numbers:
        """Return the actions as whole numbers. That of a game which has ended is not looked at."""
        actions = given if isinstance(given, np.ndarray) else np.array(given, object)
        if actions.shape != (self.num_envs,):
            raise InputError(
                f"step needs one action for each of {self.num_envs:,} games, not {quoted(given)}"
            )
        is_bad = playing & (ACTIONS[:, None] != actions).all(axis=0)
        if is_bad.any():
            game = int(is_bad.argmax())
            raise InputError(f"game {game}: {action_error(actions.tolist()[game])}")
        return np.where(playing, actions, 0).astype(np.int64)

"""The environment that holds one game, in ordinary Python."""

from contextlib import suppress
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray

from ai.environment.rendering import rendered
from game import Block, Board, Direction, Game
from game.board import DIRECTIONS, USUAL_FOURS
from game.errors import InputError, quoted
from game.seeds import SEEDS

ILLEGAL_MOVE_LIMIT = 100  # in a row

Exponents = NDArray[np.uint8]
Info = dict[str, Any]


class Environment(gymnasium.Env[Exponents, Any]):
    """An observation is each cell's exponent: 3 for an 8, and 0 for empty.

    The actions 0 to 3 are left, right, up and down, and the reward is the points. With
    `afterstates`, each info also has the board that each action leaves before the new tile comes,
    and the points that it earns. An illegal action leaves the board as it is.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(
        self,
        render_mode: str | None = None,
        size: int = 4,
        fours: float = USUAL_FOURS,
        afterstates: bool = False,
    ) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode is ansi or rgb_array, not {quoted(render_mode)}")
        if afterstates not in (True, False):
            raise InputError(f"afterstates is True or False, not {quoted(afterstates)}")
        self.gives_afterstates = afterstates
        self.render_mode, self.game = render_mode, Game.new(size, 0, fours=fours)
        self.illegal_moves = 0  # in a row
        self.action_space = gymnasium.spaces.Discrete(len(DIRECTIONS))
        self.observation_space = gymnasium.spaces.Box(0, size**2 + 1, (size, size), np.uint8)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Exponents, Info]:
        """Start a new game. A seed gives the tiles that it gives everywhere else."""
        size, fours = self.game.board.size, self.game.board.fours
        start = start_in(options, size, fours)
        super().reset(seed=seed)
        seed = game_seed(seed, self.np_random)
        self.game = Game(start, seed) if start else Game.new(size, seed, fours=fours)
        self.illegal_moves = 0
        return exponents_of(self.game.board), self._info()

    def step(self, action: int) -> tuple[Exponents, float, bool, bool, Info]:
        """Make a move. An illegal one earns 0, and too many in a row truncate the episode."""
        turn, board = self.game.move(direction_of(action)), self.game.board
        reward = float(turn.shift.points) if turn else 0.0
        self.illegal_moves = 0 if turn else self.illegal_moves + 1
        is_stuck = self.illegal_moves >= ILLEGAL_MOVE_LIMIT
        return exponents_of(board), reward, board.is_over, is_stuck, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """Return a 1 for each legal move. Stable-Baselines3 asks for it by this name."""
        return np.array([self.game.board.can_move(move) for move in DIRECTIONS], np.int8)

    def render(self) -> Any:
        return rendered(self.game.board, self.game.score, self.render_mode)

    def _info(self) -> Info:
        info = {"action_mask": self.action_masks(), "score": self.game.score}
        if self.gives_afterstates:
            shifts = [self.game.board.shift(move) for move in DIRECTIONS]
            info["afterstates"] = np.array([shift.board.exponents() for shift in shifts], np.uint8)
            info["points"] = np.array([shift.points for shift in shifts], np.int64)
        return info


def exponents_of(board: Board) -> Exponents:
    return np.array(board.exponents(), np.uint8)


def game_seed(seed: int | None, generator: np.random.Generator) -> int:
    """Return the seed of a new game, which is drawn if `reset` was given none."""
    return int(generator.integers(SEEDS.stop)) if seed is None else seed % SEEDS.stop


def direction_of(action: Any) -> Direction:
    with suppress(TypeError, ValueError):  # An array of actions raises these.
        if action in range(len(DIRECTIONS)):
            return DIRECTIONS[int(action)]
    raise action_error(action)


def action_error(action: object) -> InputError:
    return InputError(f"an action is 0, 1, 2 or 3, not {quoted(action)}")


def start_in(options: Info | None, size: int, fours: float) -> Board | None:
    """Return the board that the options of `reset` ask for, or None for a new game."""
    if options is not None and not isinstance(options, dict):
        raise InputError(f'options are a dict such as {{"board": rows}}, not {quoted(options)}')
    for name in options or ():
        if name != "board":
            raise InputError(f"reset has no option {quoted(name)}; it takes 'board'")
    if not options:
        return None
    given = options["board"]
    board = Board.from_rows(given.rows if isinstance(given, Block) else given, fours)
    if isinstance(given, Board) and given.fours not in (fours, USUAL_FOURS):
        raise InputError(
            f"the board has fours={given.fours}, but the environment has {fours}; "
            f"make it with fours={given.fours}"
        )
    if board.size != size:
        raise InputError(
            f"the board is {board.size}x{board.size}, but the environment is {size}x{size}; "
            f"make it with size={board.size}"
        )
    # No game reaches this sum. From it, a tile could grow too large for the observation space.
    if sum(map(sum, board.rows)) >= (limit := 2 ** (size**2 + 2)):
        raise InputError(f"the tiles of a {size}x{size} game add up to less than {limit:,}")
    if board.is_over:
        raise InputError("the board has no legal move, so no episode can start there")
    return board

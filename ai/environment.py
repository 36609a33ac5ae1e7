"""2048 for reinforcement learning: `gymnasium.make("ai.environment:mc2048/2048-v0")`."""

from itertools import product
from typing import Any

import gymnasium
import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw, ImageFont

from game import Board, Game
from game.board import DIRECTIONS
from game.errors import InputError, quoted
from game.seeds import SEEDS

PITCH, GAP = 100, 10  # pixels
# Between these exponents, a cell's colour runs from one to the next.
COLOURS = {
    0: (205, 193, 180),
    1: (238, 228, 218),
    3: (242, 177, 121),
    6: (246, 94, 59),
    7: (237, 207, 114),
    11: (237, 194, 46),
    12: (60, 58, 50),
}

Exponents = NDArray[np.uint8]
Info = dict[str, Any]


class Environment(gymnasium.Env[Exponents, Any]):
    """An observation is each cell's exponent: 3 for an 8, and 0 for empty.

    The actions 0 to 3 are left, right, up and down, and the reward is the points.
    """

    metadata = {"render_modes": ["ansi", "rgb_array"], "render_fps": 10}  # noqa: RUF012

    def __init__(self, render_mode: str | None = None, size: int = 4) -> None:
        if render_mode not in (None, *self.metadata["render_modes"]):
            raise InputError(f"render_mode is ansi or rgb_array, not {quoted(render_mode)}")
        self.render_mode, self.game = render_mode, Game.new(size, 0)
        self.action_space = gymnasium.spaces.Discrete(len(DIRECTIONS))
        self.observation_space = gymnasium.spaces.Box(0, size**2 + 1, (size, size), np.uint8)

    def reset(
        self, *, seed: int | None = None, options: Info | None = None
    ) -> tuple[Exponents, Info]:
        """Start a new game. A seed gives the tiles that it gives everywhere else."""
        super().reset(seed=seed)
        seed = int(self.np_random.integers(SEEDS.stop)) if seed is None else seed % SEEDS.stop
        self.game = Game.new(self.game.board.size, seed)
        return exponents_of(self.game.board), self._info()

    def step(self, action: int) -> tuple[Exponents, float, bool, bool, Info]:
        """Make a move. An illegal one changes nothing, earns 0 and does not end the episode."""
        if action not in range(len(DIRECTIONS)):
            raise InputError(f"an action is 0, 1, 2 or 3, not {quoted(action)}")
        turn, board = self.game.move(DIRECTIONS[int(action)]), self.game.board
        reward = float(turn.shift.points) if turn else 0.0
        return exponents_of(board), reward, board.is_over, False, self._info()

    def action_masks(self) -> NDArray[np.int8]:
        """Return a 1 for each legal move. Stable-Baselines3 asks for it by this name."""
        return np.array([self.game.board.can_move(move) for move in DIRECTIONS], np.int8)

    def render(self) -> Any:
        if self.render_mode == "rgb_array":
            return np.array(picture_of(self.game.board))
        return f"Score {self.game.score}\n{self.game.board}\n" if self.render_mode else None

    def _info(self) -> Info:
        return {"action_mask": self.action_masks(), "score": self.game.score}


def exponents_of(board: Board) -> Exponents:
    return np.array(board.exponents(), np.uint8)


def picture_of(board: Board) -> Image.Image:
    picture = Image.new("RGB", (board.size * PITCH + GAP,) * 2, (187, 173, 160))
    pen, exponents = ImageDraw.Draw(picture), board.exponents()
    for row, column in product(range(board.size), repeat=2):
        exponent, text = exponents[row][column], str(board[row, column] or "")
        left, top, side = GAP + column * PITCH, GAP + row * PITCH, PITCH - GAP
        colour = tuple(
            round(np.interp(exponent, list(COLOURS), channel)) for channel in zip(*COLOURS.values())
        )
        pen.rounded_rectangle((left, top, left + side - 1, top + side - 1), 4, colour)
        font = ImageFont.load_default(min(44, 135 // (len(text) or 1)))
        ink = "#776e65" if exponent < 3 else "white"
        pen.text((left + side / 2, top + side / 2), text, ink, font, "mm", stroke_width=1)
    return picture


gymnasium.register("mc2048/2048-v0", f"{__name__}:Environment")

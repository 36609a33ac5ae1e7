"""Where a board's cells lie in its box."""

from game.block import Cell
from ui.window.view.box import Box, Point


def tile_box(board: Box, size: int, row: float, column: float) -> Box:
    gap = board.width * 0.12 / size  # 15 on the original's board
    pitch = (board.width - gap) / size
    return Box(
        board.x + gap + column * pitch, board.y + gap + row * pitch, pitch - gap, pitch - gap
    )


def cell_at(board: Box, size: int, point: Point) -> Cell | None:
    cells = (divmod(index, size) for index in range(size * size))
    return next((cell for cell in cells if tile_box(board, size, *cell).holds(point)), None)

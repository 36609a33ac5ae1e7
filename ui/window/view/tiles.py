"""Where a board's cells lie in its box."""

from game.block import Cell, Direction
from ui.window.view.box import Box, Point


def tile_box(board: Box, size: int, row: float, column: float) -> Box:
    gap = board.width * 0.12 / size  # 15 on the original's board
    pitch = (board.width - gap) / size
    return Box(
        board.x + gap + column * pitch, board.y + gap + row * pitch, pitch - gap, pitch - gap
    )


def arrow_box(board: Box, size: int, direction: Direction) -> Box:
    """On the edge that it points to, and clear of the middle of every tile, where digits are."""
    first = tile_box(board, size, 0, 0)
    gap, overhang = first.x - board.x, board.width * 0.012
    side = overhang + gap + 0.29 * first.width
    along = board.width / 2 - side / 2
    if not direction.is_vertical:  # between two rows, since a number may be as wide as its tile
        along = tile_box(board, size, size // 2, 0).y - board.y - gap / 2 - side / 2
    across = board.width + overhang - side if direction.is_backwards else -overhang
    x, y = (along, across) if direction.is_vertical else (across, along)
    return Box(board.x + x, board.y + y, side, side)


def cell_at(board: Box, size: int, point: Point) -> Cell | None:
    cells = (divmod(index, size) for index in range(size * size))
    return next((cell for cell in cells if tile_box(board, size, *cell).holds(point)), None)

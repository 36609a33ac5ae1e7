"""Two networks, and which of them sees a board.

The early network learns the way to 16384. Most play beyond that is the same play beside
larger tiles, so it is shown those boards with the large tiles halved. Only the crowded last
stretch to 32768 is harder than anything it knows, and that has the late network to itself.
"""

from game import Board

EARLY, LATE = range(2)
GOALS = (16384, 32768)

# A stage's last stretch begins when its three largest tiles make this much of its goal.
LAST_STRETCH = 7 / 8
# A training game ends when its tiles add up to this much past the goal. Ending at the merge
# itself would teach a network to put that merge off.
OVERRUN = 256
AFTERWARDS = 200_000.0  # about what a game still scores from there


def view_of(board: Board) -> tuple[int, int]:
    """The stage, and the board as that stage's network knows it: four bits a cell."""
    tiles = [tile for row in board.rows for tile in row]
    while (stage := stage_of(tiles)) is None:
        tiles = downgraded(tiles)
    bits = sum(tile.bit_length() - 1 << 4 * cell for cell, tile in enumerate(tiles) if tile)
    return stage, bits - (bits >> 63 << 64)  # kernels take signed words


def stage_of(tiles: list[int]) -> int | None:
    total, largest = sum(tiles) + OVERRUN // 2, max(tiles)  # leave room to look ahead
    if largest < GOALS[EARLY] and total < GOALS[EARLY] + OVERRUN:
        return EARLY
    goal = GOALS[LATE]
    if largest == goal // 2 and total < goal + OVERRUN:
        return LATE if sum(t for t in tiles if t >= goal // 8) >= LAST_STRETCH * goal else None
    return None


def downgraded(tiles: list[int]) -> list[int]:
    """Halve the tiles above the largest missing one (Guei et al., arXiv 2111.11090)."""
    missing = largest = max(tiles)
    while missing in tiles:
        missing //= 2
    kept = missing if missing >= 2 else largest // 2  # with no gap, the largest alone gives way
    return [tile // 2 if tile > kept else tile for tile in tiles]

"""Which weights a board selects: eight tuples of six cells, all of the board as it is."""

from typing import Any

from numba.extending import intrinsic

from ai.expert.features import emit_cells, emit_store, placements, sixes
from ai.kernels.bits import typed

# Matsuzaki's eight 6-tuples, as used in arXiv 2111.11090. Cells count from the top left.
TUPLES = (
    (0, 1, 2, 4, 5, 6),
    (4, 5, 6, 7, 8, 9),
    (0, 1, 2, 3, 4, 5),
    (2, 3, 4, 5, 6, 9),
    (0, 1, 2, 5, 9, 10),
    (3, 4, 5, 6, 7, 8),
    (1, 3, 4, 5, 6, 7),
    (0, 1, 4, 8, 9, 10),
)
PLACEMENTS = placements(TUPLES)
STAGED_SIZES = (16**6,) * len(TUPLES)
STAGED_FEATURES = len(PLACEMENTS)


@intrinsic
def find_staged_features(_typing: Any, board: Any, features: Any, first: Any) -> Any:
    def emit(builder: Any, board: Any, features: Any, first: Any) -> Any:
        indexes = sixes(builder, emit_cells(builder, board), PLACEMENTS)
        return emit_store(builder, [indexes], STAGED_SIZES, features, first)

    return typed(first, (board, features, first), emit)

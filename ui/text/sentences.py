"""The text game's longer sentences, which make sense when they are read aloud."""

from ai.coach.facts import merge_targets
from game import Board, Game, GameKind
from game.state import Turn
from game.words import Phrase, PluralPhrase, gettext, paragraph
from ui.core.wording.formatting import size_name
from ui.text.commands import COMMANDS

HELP = [
    Phrase("Type a command, then Enter."),
    # Translators: in the text game, a gap such as {left}, {row} or {quit} is a command to type.
    # Here, name the short forms that your commands have. The English l, r, u and d always work.
    Phrase("{left}, {right}, {up}, {down}, or their first letters: slide the tiles.", **COMMANDS),
    Phrase("{board}: every row, from the top. 0 is an empty cell.", **COMMANDS),
    Phrase(
        "{row} 2, or {column} 3: read one out. Rows count from the top, and columns from the left.",
        **COMMANDS,
    ),
    Phrase("{score}: your score, your best and your largest tile.", **COMMANDS),
    Phrase("{quiet}: stop, or start, showing the board after each move.", **COMMANDS),
    Phrase(
        '{hint}, {undo}, {redo}: after the first two, the game is "with help", '
        "and has a best score of its own.",
        **COMMANDS,
    ),
    Phrase("{new}: a new game. {back}: the game before.", **COMMANDS),
    Phrase("{edit}, then a position such as 2 0 0/0 4 0/0 0 0: play your own board.", **COMMANDS),
    Phrase("{review}: your accuracy and your worst moments.", **COMMANDS),
    Phrase("{share}: a line with your result in today's game.", **COMMANDS),
    Phrase("{race}: the ladder of opponents. {race} 2: race the second.", **COMMANDS),
    Phrase("{opponent}: your opponent's board, in a race.", **COMMANDS),
    Phrase(
        "{challenge}: a line with your finished game. A friend pastes it, to race you.", **COMMANDS
    ),
    Phrase("{quit}: leave. Every move is saved.", **COMMANDS),
]


def kind_text(game: Game) -> str:
    size = size_name(game.board.size)
    return {
        # Translators: the size is such as 4×4. A real game is one that counts for the best score.
        GameKind.REAL: Phrase("A real {size} game.", size=size),
        GameKind.WITH_HELP: Phrase("A {size} game with help.", size=size),
        GameKind.PRACTICE: Phrase("A practice {size} game.", size=size),
        GameKind.AI: Phrase("A {size} game in which an AI has moved.", size=size),
    }[game.kind].translated()


def score_text(game: Game, best: int) -> str:
    return paragraph(
        PluralPhrase(
            "Score {score} after {count} move.",
            "Score {score} after {count} moves.",
            game.moves,
            score=game.score,
        ),
        Phrase("Best with help {score}.", score=best)
        if game.kind is GameKind.WITH_HELP
        else Phrase("Best {score}.", score=best),
        Phrase("Largest tile {tile:d}.", tile=game.board.max_tile),
    )


def turn_text(turn: Turn, score: int) -> str:
    shift, tile = turn
    merges = [
        Phrase(
            "Two {half:d}s merged into {tile:d} at row {row}, column {column}.",
            half=shift.board[row, column] // 2,
            tile=shift.board[row, column],
            row=row + 1,
            column=column + 1,
        )
        for row, column in sorted(merge_targets(shift))
    ]
    row, column = (index + 1 for index in tile.cell)
    return paragraph(
        # Translators: the move is left, right, up or down.
        Phrase("Slid {move}.", move=shift.direction),
        *merges,
        Phrase(
            "New {tile:d} at row {row}, column {column}.", tile=tile.value, row=row, column=column
        ),
        Phrase("Score {score}.", score=score),
    )


def row_text(board: Board, number: int) -> str:
    """Read out a row.

    >>> row_text(Board.from_rows([[2, 0, 1024], [0, 0, 0], [0, 0, 0]]), 1)
    'Row 1: 2, empty, 1024.'
    """
    cells = [cell_word(tile) for tile in board.rows[number - 1]]
    return gettext("Row {number}: {cells:list}.", number=number, cells=cells)


def column_text(board: Board, number: int) -> str:
    cells = [cell_word(row[number - 1]) for row in board.rows]
    return gettext("Column {number}: {cells:list}.", number=number, cells=cells)


def cell_word(tile: int) -> Phrase | str:
    # Translators: a cell with no tile, in a list of cells.
    return str(tile) if tile else Phrase("empty")

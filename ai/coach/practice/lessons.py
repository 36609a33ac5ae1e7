"""Short lessons, each with one idea and three boards to try it on."""

from typing import NamedTuple

from ai.coach.advice import reasons
from ai.coach.advice.reasons import Check
from ai.coach.practice.exercise import (
    Exercise,
    any_corner_holds,
    both,
    bottom_row_starts,
    cannot_be_forced_out,
    corner_holds,
    has_firm_row,
    has_tile,
    has_two_firm_rows,
    leaves_free,
    loosens,
    misses_second_place,
    second_row_ends,
)
from ai.coach.practice.merits import BOTTOM_ROW, SECOND_ROW
from game.words import Phrase


class Lesson(NamedTuple):
    name: str
    title: Phrase
    idea: Phrase
    checks: list[Check]  # the reasons that belong to its idea
    exercises: list[Exercise]  # the easiest first
    drill: str = ""  # the name of the drill that it ends in, if it has one


LESSONS = [
    Lesson(
        "pairs",
        Phrase("Merge a pair"),
        Phrase("Every tile slides as far as it can. Two equal tiles that meet become one."),
        [reasons.misses_line_up, reasons.misses_merge],
        [
            Exercise(
                Phrase("Make a 16 in two moves: first line up the 8s, then merge them."),
                "0 0 0 0/0 0 0 0/0 0 8 0/8 2 4 2",
                2,
                has_tile(16),
            ),
            Exercise(
                Phrase("Make a 16 in two moves. You need a second 8 first."),
                "0 0 0 0/0 0 0 2/0 0 0 4/2 2 8 4",
                2,
                has_tile(16),
                seed=3,
            ),
            Exercise(
                Phrase("Make a 32 in three moves. Think where each merged tile will end up."),
                "0 0 0 0/0 0 0 0/0 4 0 4/2 0 16 8",
                3,
                has_tile(32),
                seed=1,
            ),
        ],
    ),
    Lesson(
        "corner",
        Phrase("Take a corner"),
        Phrase("In the middle, your largest tile blocks merges. In a corner it is out of the way."),
        [reasons.misses_corner, reasons.blocks_way_back],
        [
            Exercise(
                Phrase("Bring the 64 into a corner in two moves."),
                "0 2 0 0/0 4 0 0/0 64 8 2/0 0 4 16",
                2,
                any_corner_holds(64),
            ),
            Exercise(
                Phrase("Bring the 128 into a corner in two moves. Any corner will do."),
                "2 2 0 0/2 2 128 0/0 2 8 0/0 0 8 0",
                2,
                any_corner_holds(128),
                seed=3,
            ),
            Exercise(
                Phrase("Merge the 64s and bring the 128 into a corner, in two moves."),
                "0 0 0 0/0 0 0 0/0 64 64 8/4 8 16 0",
                2,
                any_corner_holds(128),
                seed=2,
            ),
        ],
        drill="corner",
    ),
    Lesson(
        "stay",
        Phrase("Stay in the corner"),
        Phrase(
            "Sliding left or down never moves a tile in the bottom left corner. "
            "Use those two first."
        ),
        [reasons.misses_merge, reasons.misses_line_up],
        [
            Exercise(
                Phrase("Merge the 16s, and keep the 128 where it is."),
                "0 0 0 0/0 0 0 0/4 0 16 16/128 32 8 0",
                1,
                both(corner_holds(128), has_tile(32, times=2)),
            ),
            Exercise(
                Phrase("Merge the 32s, and keep the 256 where it is."),
                "0 0 0 0/0 0 32 0/2 8 0 2/256 128 32 0",
                1,
                both(corner_holds(256), has_tile(64)),
            ),
            Exercise(
                Phrase("Make a 64 in two moves, and keep the 512 where it is."),
                "0 0 0 0/0 0 0 0/4 0 0 32/512 32 4 0",
                2,
                both(corner_holds(512), has_tile(64)),
                seed=1,
            ),
        ],
    ),
    Lesson(
        "anchor",
        Phrase("Fill the bottom row"),
        Phrase("A full row with no pair is firm: it cannot slide. Then sliding right is safe too."),
        [loosens(BOTTOM_ROW), reasons.misses_merge],
        [
            Exercise(
                Phrase("Fill the bottom row, so that it cannot slide."),
                "0 0 0 0/0 0 0 4/0 2 8 0/256 64 16 0",
                1,
                both(corner_holds(256), has_firm_row),
            ),
            Exercise(
                Phrase(
                    "The bottom row has a pair, so it can slide. Make it firm in two moves, "
                    "and keep the corner."
                ),
                "0 0 0 0/4 2 0 2/4 8 16 2/512 32 32 16",
                2,
                both(corner_holds(512), has_firm_row),
            ),
            Exercise(
                Phrase(
                    "One merge can make another pair. Make the bottom row firm in three moves, "
                    "and keep the corner."
                ),
                "0 0 0 0/4 2 0 0/4 2 8 4/256 32 16 16",
                3,
                both(corner_holds(256), has_firm_row),
                seed=2,
            ),
        ],
    ),
    Lesson(
        "snake",
        # Translators: the snake is the large tiles' path, along one row and back along the next.
        Phrase("Follow the snake"),
        Phrase(
            "Keep large tiles in falling order along the bottom row, and on into the row above. "
            "Then each merge sets up the next."
        ),
        [reasons.misses_merge, reasons.misses_line_up],
        [
            Exercise(
                Phrase("Make 256 in four moves, and keep the corner. Start at the small end."),
                "0 0 0 0/0 0 0 0/2 4 8 16/128 64 32 16",
                4,
                corner_holds(256),
            ),
            Exercise(
                Phrase(
                    "Make 512 in five moves, and keep the corner. Which way should the 16s merge?"
                ),
                "0 0 0 0/2 0 0 0/2 16 16 0/256 128 64 32",
                5,
                corner_holds(512),
                seed=3,
            ),
            Exercise(
                Phrase(
                    "Make 1024 in seven moves, and keep the corner. "
                    "Follow the snake through both rows."
                ),
                "0 0 0 0/0 8 0 0/2 8 16 32/512 256 128 64",
                7,
                corner_holds(1024),
            ),
        ],
        drill="2048",
    ),
    Lesson(
        "trap",
        Phrase("Free a trapped tile"),
        Phrase(
            "A small tile among large ones wastes a cell. "
            "Bring its twin beside it, and let it grow."
        ),
        [reasons.misses_merge, reasons.misses_line_up],
        [
            Exercise(
                Phrase("Turn the 8 in the bottom row into a 16, in two moves."),
                "0 0 0 0/0 0 0 0/64 32 0 8/512 256 8 128",
                2,
                bottom_row_starts(512, 256, 16),
            ),
            Exercise(
                Phrase("Turn the 4 in the bottom row into an 8, in two moves."),
                "0 0 0 0/0 0 0 0/32 4 16 0/512 128 4 64",
                2,
                bottom_row_starts(512, 128, 8),
            ),
            Exercise(
                Phrase(
                    "Turn the 4 in the bottom row into a 16 in three moves, and keep the corner."
                ),
                "0 0 0 0/2 4 2 0/32 4 2 4/512 4 128 64",
                3,
                bottom_row_starts(512, 16),
                seed=1,
            ),
        ],
    ),
    Lesson(
        "spare",
        # Translators: always have a harmless move to spare.
        Phrase("Keep a move in hand"),
        Phrase(
            "When the tiles form a solid block with no pair, "
            "every move that is left gives up your corner. See it coming."
        ),
        [reasons.risks_forced_move],
        [
            Exercise(
                Phrase(
                    "Keep the corner with a move after which no new tile can "
                    "leave you with only sliding up."
                ),
                "0 0 0 0/0 0 4 0/8 16 0 0/256 128 64 32",
                1,
                both(corner_holds(256), cannot_be_forced_out),
            ),
            Exercise(
                Phrase("Merge the 8s so that no new tile can force the 512 out of its corner."),
                "0 0 0 0/0 0 0 0/8 2 8 8/512 128 64 16",
                1,
                both(corner_holds(512), cannot_be_forced_out),
            ),
            Exercise(
                Phrase(
                    "A block can be narrow too. "
                    "Keep the corner with a move after which no new tile can force you out."
                ),
                "0 0 0 0/2 0 4 0/16 8 2 2/128 64 16 0",
                1,
                both(corner_holds(128), cannot_be_forced_out),
            ),
        ],
    ),
    Lesson(
        "return",
        Phrase("Get back at once"),
        Phrase(
            "Sometimes you have to leave the corner. Come straight back, "
            "before new tiles fill the gap."
        ),
        [reasons.misses_corner, reasons.blocks_way_back],
        [
            Exercise(
                Phrase("Make the forced move, then return the 256 to its corner."),
                "0 0 0 0/0 0 0 0/8 16 4 2/256 128 64 32",
                2,
                corner_holds(256),
            ),
            Exercise(
                Phrase(
                    "This time you are forced sideways. Make that move, "
                    "then return the 512 to its corner."
                ),
                "8 4 2 0/16 2 8 0/32 16 4 0/512 128 64 0",
                2,
                corner_holds(512),
                seed=1,
            ),
            Exercise(
                Phrase(
                    "A 2 has taken the corner. Move it away and bring the 256 back there, "
                    "in two moves."
                ),
                "0 2 8 2/0 16 2 8/2 32 32 16/2 256 64 32",
                2,
                corner_holds(256),
                seed=2,
            ),
        ],
        drill="corner",
    ),
    Lesson(
        "room",
        Phrase("Make room"),
        Phrase(
            "On a crowded board, free cells can matter more than a large merge. Count them first."
        ),
        [reasons.passes_up_room, reasons.misses_line_up],
        [
            Exercise(
                Phrase("Leave three cells free for the new tile, in one move. Keep the corner."),
                "4 2 8 2/4 16 8 2/32 32 4 16/512 256 128 64",
                1,
                both(corner_holds(512), leaves_free(3)),
            ),
            Exercise(
                Phrase("Leave four cells free for the new tile, in one move. Keep the corner."),
                "8 8 2 2/16 4 4 8/2 16 16 32/256 128 64 32",
                1,
                both(corner_holds(256), leaves_free(4)),
            ),
            Exercise(
                Phrase(
                    "Leave four cells free for the new tile, in two moves. Keep the corner. "
                    "Let the first move line up new pairs."
                ),
                "8 8 4 4/8 4 8 16/4 32 8 8/1024 256 128 64",
                2,
                both(corner_holds(1024), leaves_free(4)),
                seed=2,
            ),
        ],
        drill="crowded",
    ),
    Lesson(
        "second",
        Phrase("Hold the second row"),
        Phrase(
            "Once the bottom row is firm, build in the second row, just above it. "
            "Keep that full with no pair too: then sliding left or right cannot move it."
        ),
        [loosens(SECOND_ROW), reasons.misses_merge, reasons.misses_line_up, reasons.misses_chain],
        [
            Exercise(
                Phrase(
                    "Fill the second row from the bottom with one move, so that it cannot slide."
                ),
                "0 0 0 0/8 4 0 0/0 16 32 64/2048 1024 256 128",
                1,
                both(corner_holds(2048), has_two_firm_rows),
            ),
            Exercise(
                Phrase(
                    "Turn the 16 in the second row into a 32 in two moves, and keep the row firm."
                ),
                "0 0 0 0/2 0 0 16/8 16 64 128/4096 1024 512 256",
                2,
                both(second_row_ends(32, 64, 128), has_two_firm_rows),
                seed=3,
            ),
            Exercise(
                Phrase(
                    "Merge the 32s and make the second row firm again, in two moves. "
                    "Keep the 128 where it is."
                ),
                "4 0 0 2/4 2 4 2/16 32 32 128/8192 2048 1024 256",
                2,
                both(second_row_ends(64, 128), has_two_firm_rows),
                seed=1,
            ),
        ],
        drill="4096",
    ),
    Lesson(
        "chain",
        Phrase("Merge a long chain"),
        Phrase(
            "With little room, a long chain is easily broken. Start at its small end, "
            "and merge each pair so that the result lands beside its twin."
        ),
        [reasons.misses_merge, reasons.misses_line_up, reasons.misses_chain],
        [
            Exercise(
                Phrase("Make 4096 in five moves, and keep the corner. Start with the 128s."),
                "8 8 4 2/8 16 8 4/8 8 128 128/2048 1024 512 256",
                5,
                corner_holds(4096),
                seed=3,
            ),
            Exercise(
                Phrase(
                    "Make 8192 in six moves, and keep the corner. Find the small end of the chain."
                ),
                "2 4 4 0/2 4 128 8/4 16 128 256/4096 2048 1024 512",
                6,
                corner_holds(8192),
                seed=1,
            ),
            Exercise(
                Phrase(
                    "Make 16384 in seven moves, and keep the corner. "
                    "The chain runs through three rows."
                ),
                "2 4 2 2/16 8 128 128/8 32 256 512/8192 4096 2048 1024",
                7,
                corner_holds(16384),
                seed=3,
            ),
        ],
        drill="8192",
    ),
    Lesson(
        "rebuild",
        Phrase("Rebuild the bottom row"),
        Phrase(
            "A big merge leaves gaps in the bottom row, so it can slide again. "
            "Put your next largest "
            "tile beside the corner before a small one gets there, and fill the row."
        ),
        [misses_second_place, loosens(BOTTOM_ROW), reasons.misses_merge],
        [
            Exercise(
                Phrase("Fill the bottom row with one move, with the 64 beside the 4096."),
                "0 0 0 0/0 0 0 0/0 64 16 8/4096 0 0 0",
                1,
                both(bottom_row_starts(4096, 64), has_firm_row),
            ),
            Exercise(
                Phrase(
                    "Put the 128 beside the 8192 and make the bottom row firm, in two moves. "
                    "Keep the corner."
                ),
                "0 0 0 0/0 2 0 4/4 2 16 2/8192 0 128 32",
                2,
                both(bottom_row_starts(8192, 128), has_firm_row),
                seed=2,
            ),
            Exercise(
                Phrase(
                    "Build a firm bottom row that starts 16384, 256, 64, in three moves. "
                    "Keep the corner."
                ),
                "0 0 0 0/8 4 2 4/0 256 32 32/16384 0 0 0",
                3,
                both(bottom_row_starts(16384, 256, 64), has_firm_row),
            ),
        ],
        drill="16384",
    ),
]


def lesson_named(name: str) -> Lesson:
    return next(lesson for lesson in LESSONS if lesson.name == name)

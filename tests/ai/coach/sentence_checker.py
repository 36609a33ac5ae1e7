"""Checks each sentence of a hint against the board, for the tests and the benchmark.

It reads the English, and has rules of its own, so that it shares no code with the coach. A board
is a dictionary from cells to tiles, with 0 for a gap.
"""

import re
from itertools import pairwise, product

CELLS = list(product(range(4), repeat=2))
CORNERS = {"top left": (0, 0), "top right": (0, 3), "bottom left": (3, 0), "bottom right": (3, 3)}
ROWS = [[(row, column) for column in range(4)] for row in range(4)]
COLUMNS = [[(row, column) for row in range(4)] for column in range(4)]
LINES = {
    "left": ROWS,
    "right": [row[::-1] for row in ROWS],
    "up": COLUMNS,
    "down": [column[::-1] for column in COLUMNS],
}
WALLS = {
    "top row": ROWS[0],
    "bottom row": ROWS[3],
    "left-hand column": COLUMNS[0],
    "right-hand column": COLUMNS[3],
}
GAPS = {
    "#": r"(\d+)",
    "MOVE": "(left|right|up|down)",
    "WALL": f"({'|'.join(WALLS)})",
    "CORNER": f"({'|'.join(CORNERS)})",
    "LINE": "(row|column)",
}


class Slid(dict):
    """A board after a move, with the values that merged and where each tile went."""

    def __init__(self, board, move):
        super().__init__(dict.fromkeys(CELLS, 0))
        self.merged, self.went = [], {}
        for line in LINES[move]:
            waiting = [cell for cell in line if board[cell]]
            for target in line:
                is_pair = len(waiting) > 1 and board[waiting[0]] == board[waiting[1]]
                self.merged += [board[waiting[0]]] if is_pair else []
                for cell in waiting[: 1 + is_pair]:
                    self[target] += board[cell]
                    self.went[cell] = target
                del waiting[: 1 + is_pair]


def largest(board):
    return max(board.values())


def where(board, tile):
    return [cell for cell in CELLS if board[cell] == tile]


def beside(cell):
    return [each for each in CELLS if abs(each[0] - cell[0]) + abs(each[1] - cell[1]) == 1]


def around(board, cell):
    return [board[each] for each in beside(cell)]


def touches(board, one, other):
    return any(other in around(board, cell) for cell in where(board, one))


def is_cornered(board):
    return any(board[cell] == largest(board) for cell in CORNERS.values())


def is_firm(board, line):
    return all(board[cell] for cell in line) and all(
        board[a] != board[b] for a, b in pairwise(line)
    )


def is_shut_in(board, cell):
    return board[cell] and min(around(board, cell)) >= 4 * board[cell]


def sides(board, cell):
    """Return the two tiles on either side of a cell along its wall, if both are far larger."""
    for line in WALLS.values():
        if cell in line[1:3]:
            tiles = sorted(board[line[line.index(cell) + step]] for step in (-1, 1))
            return tiles if tiles[0] >= 4 * board[cell] > 0 else None
    return None


def is_trapped(board, cell):
    return is_shut_in(board, cell) or sides(board, cell)


def moves_on(board):
    return [after for move in LINES if (after := Slid(board, move)) != board]


def odds(after, value_of):
    gaps = where(after, 0)
    return sum(
        share * value_of({**after, cell: tile}) / len(gaps)
        for cell in gaps
        for tile, share in ((2, 0.9), (4, 0.1))
    )


def lasting(after, tiles, is_allowed=bool):
    """Return the odds of having an allowed move after each of the next tiles."""
    if not tiles or (is_allowed is bool and len(where(after, 0)) > tiles):
        return 1

    def safest(board):
        moves = filter(is_allowed, moves_on(board))
        return max((lasting(each, tiles - 1, is_allowed) for each in moves), default=0)

    return odds(after, safest)


def is_about(share, percent):
    return abs(100 * share - percent) <= (1 if percent == 99 else 0.501)


def has_way(board):
    return any(map(is_cornered, moves_on(board)))


def has_no_merge(board):
    return not any(after.merged for after in moves_on(board))


def can_merge(board, tile):
    return any(tile in after.merged for after in moves_on(board))


def is_forced_out(board):
    return bool(moves_on(board)) and not has_way(board)


def claims_on_moves(before, move, chances):
    """Return what a hint may say of the advised move and of the others, each with its check."""
    after, by = Slid(before, move), {each: Slid(before, each) for each in LINES}
    top = largest(before)

    def is_out_of_order(other, wall, listed):
        tiles = [by[other][cell] for cell in WALLS[wall] if by[other][cell]]
        told = list(map(int, re.findall(r"\d+", str(listed))))
        return told in (tiles, tiles[::-1]) and told != sorted(told, reverse=True)

    def keeps_on(tile, wall):
        return all(tile in [board[cell] for cell in WALLS[wall]] for board in (before, after))

    def gathers(corner):
        return move in corner.replace("top", "up").replace("bottom", "down").split()

    higher = by[max(chances, key=lambda each: (each != move, chances[each]))]
    return {
        "It is the only move": lambda: len(moves_on(before)) == 1,
        "It makes (?:your first )?#": lambda tile: largest(after) == tile > top,
        "It merges the #s(?: and the #s)?": lambda *tiles: {*tiles} <= {*after.merged},
        "It lines up two #s": lambda tile: touches(after, tile, tile),
        "It puts the # beside the #": lambda one, other: touches(after, one, other),
        "(?:It|This move) puts the # in the CORNER corner": lambda tile, corner: (
            after[CORNERS[corner]] == tile == largest(after) != before[CORNERS[corner]]
        ),
        "(?:It|This move) builds the corner up to #, to catch up with (?:your|the) #": (
            lambda tile, larger: (
                larger == largest(after)
                and tile // 2 in after.merged
                and any(after[cell] == tile != before[cell] for cell in CORNERS.values())
            )
        ),
        "It makes the WALL firm": lambda wall: is_firm(after, WALLS[wall]),
        "It is safe, because the WALL is full and has no pair": lambda wall: (
            is_firm(before, WALLS[wall]) and all(before[c] == after[c] for c in WALLS[wall])
        ),
        "It keeps your # in its corner": lambda tile: any(
            before[cell] == after[cell] == tile for cell in CORNERS.values()
        ),
        "It keeps your # on the WALL": keeps_on,
        "It gathers the tiles towards the CORNER corner": gathers,
        "It gives the best chance of #": lambda _: chances[move] == max(chances.values()),
        "That way can lift the WALL, but here it is better": lambda wall: (
            WALLS[wall] == [line[-1] for line in LINES[move]]
        ),
        "Your # leaves its corner, so bring it back soon": lambda tile: (
            tile == top and is_cornered(before) and all(after[c] < top for c in CORNERS.values())
        ),
        "Sliding MOVE is about as good": lambda other: abs(chances[other] - chances[move]) <= 0.02,
        "Sliding MOVE instead has a higher chance of #": lambda other, _: (
            chances[other] > chances[move]
        ),
        "Sliding MOVE cuts the chance to (?:under )?#%": lambda other, percent: (
            chances[other] < chances[move] and is_about(max(chances[other], 0.01), percent)
        ),
        "But that move gives up the corner": lambda: any(
            before[cell] == top > higher[cell] for cell in CORNERS.values()
        ),
        "But that move leaves your largest tile out of the corner": lambda: not is_cornered(higher),
        "But that move opens no way into a corner": lambda: not has_way(higher),
        "But that move can lift the WALL": lambda wall: any(
            by[other] is higher and WALLS[wall] == [line[-1] for line in LINES[other]]
            for other in LINES
        ),
        "Sliding MOVE ends the game, whichever tile comes": lambda m: not lasting(by[m], 1),
        r"Sliding MOVE risks losing within # moves \(#%\)": lambda m, tiles, percent: is_about(
            1 - lasting(by[m], tiles), percent
        ),
        r"Sliding MOVE risks losing the corner or the game within # moves \(#%\)": (
            lambda m, tiles, percent: is_about(1 - lasting(by[m], tiles, is_cornered), percent)
        ),
        "Sliding MOVE pulls your # out of its corner(?:, and a new tile may land there)?": (
            lambda m, tile: tile == top and is_cornered(before) and not is_cornered(by[m])
        ),
        "Sliding MOVE makes your # away from the corner": lambda m, tile: (
            largest(by[m]) == tile > top and not is_cornered(by[m])
        ),
        "Sliding MOVE takes your largest tile over to another corner": lambda m: is_cornered(by[m]),
        "Sliding MOVE leaves your largest tile out of the corner": lambda m: not is_cornered(by[m]),
        r"Sliding MOVE risks leaving only moves that pull your # out \(#%\)": (
            lambda m, _, percent: is_about(odds(by[m], is_forced_out), percent)
        ),
        "Sliding MOVE leaves your largest tile no way into a corner next move": (
            lambda m: not odds(by[m], has_way)
        ),
        "Sliding MOVE parts your # from the #": lambda m, one, other: (
            touches(before, one, other) and not touches(by[m], one, other)
        ),
        "Sliding MOVE leaves the # apart from the #": lambda m, *two: not touches(by[m], *two),
        "Sliding MOVE splits up the two #s": lambda m, tile: (
            can_merge(before, tile) and tile not in by[m].merged and not can_merge(by[m], tile)
        ),
        "Sliding MOVE (?:leaves|gets) the # trapped behind larger tiles": lambda m, tile: any(
            is_shut_in(by[m], cell) for cell in where(by[m], tile)
        ),
        "Sliding MOVE leaves the WALL out of order: (.*)": is_out_of_order,
        "Sliding MOVE leaves the WALL loose, so it can slide": (
            lambda m, wall: not is_firm(by[m], WALLS[wall])
        ),
        "Sliding MOVE leaves only # free cells?": lambda m, free: len(where(by[m], 0)) == free,
        "Sliding MOVE leaves nothing to merge next move": lambda m: (
            odds(by[m], has_no_merge) > 0.999
        ),
        r"Sliding MOVE may leave nothing to merge next move \(#%\)": lambda m, percent: is_about(
            odds(by[m], has_no_merge), percent
        ),
        "Sliding MOVE does not merge the two #s": lambda m, tile: tile not in by[m].merged,
        "Sliding MOVE leaves no two #s ready to merge": lambda m, tile: not can_merge(by[m], tile),
    }


def claims_on_corner(before, move):
    """Return what a hint may say of a largest tile that is out of the corner."""
    after = Slid(before, move)
    top, cell = largest(after), where(after, largest(after))[0]
    corner = next((each for each in CORNERS.values() if each in beside(cell)), None)

    def clears(lift, tile, line=None):
        """Return whether that move leaves the wall that the tile and its corner share."""
        wall = [each[-1] for each in LINES[lift]]
        is_named_well = line is None or (line == "column") == (lift in ("up", "down"))
        return corner in wall and cell in wall and after[corner] == tile and is_named_well

    def is_held(board, lift):
        return is_firm(board, next(line for line in LINES[lift] if cell in line))

    def is_locked_in(wall, lift, tile):
        is_side = corner in WALLS[wall] and cell not in WALLS[wall]
        return (
            clears(lift, tile) and is_held(after, lift) and is_side and is_firm(after, WALLS[wall])
        )

    def opens(percent, then):
        return is_about(odds(after, lambda board: is_cornered(Slid(board, then))), percent)

    is_out = not is_cornered(before)
    return {
        "Your # is out of the corner": lambda tile: is_out and tile == largest(before),
        "Your largest tile is out of the corner": lambda: is_out,
        "The # is trapped, and your # is out of the corner": lambda small, tile: (
            is_out
            and tile == largest(before)
            and any(is_trapped(before, each) for each in where(before, small))
        ),
        "This move makes # in the CORNER corner": lambda tile, name: (
            after[CORNERS[name]] == tile == top and tile // 2 in after.merged
        ),
        "This move opens a way in: then slide MOVE": lambda then: opens(100, then),
        r"This move may open a way in \(#%\): then slide MOVE": opens,
        "Aim to merge two #s, towards a corner": lambda tile: tile == top and where(after, top)[1:],
        "Aim to slide it into the gap there": lambda: corner and not after[corner],
        "Aim to bring another # there, and make #": lambda tile, made: (
            corner and after[corner] == tile and 2 * tile == made == top
        ),
        "Aim to clear the corner's # by sliding MOVE, but not yet": lambda tile, lift: (
            lift != move and clears(lift, tile)
        ),
        "This move leaves its LINE firm, so sliding MOVE may then clear the corner's #": (
            lambda line, lift, tile: (
                clears(lift, tile, line) and is_held(after, lift) and not Slid(after, lift)[corner]
            )
        ),
        "Aim to loosen the WALL, then slide MOVE to clear the corner's #": is_locked_in,
        "Aim to make its LINE firm, then slide MOVE to clear the corner's #": (
            lambda line, lift, tile: clears(lift, tile, line) and not is_held(after, lift)
        ),
        "Aim to make its LINE firm again, then slide MOVE to clear the corner's #": (
            lambda line, lift, tile: (
                clears(lift, tile, line)
                and not is_held(after, lift)
                and before[cell] == top
                and is_held(before, lift)
            )
        ),
        "This move takes it off its wall, so aim to bring it back": lambda: (
            not {0, 3} & {*cell}
            and any({0, 3} & {*start} for start, end in after.went.items() if end == cell)
        ),
        "Aim to bring it to a wall first": lambda: not {0, 3} & {*cell},
        "Aim to merge or shift the # that keeps it from a wall": lambda tile: (
            not {0, 3} & {*cell}
            and any(after[each] == tile and {0, 3} & {*each} for each in beside(cell))
        ),
    }


def claims_on_trap(before, move, start):
    """Return what a hint may say of a trapped tile, which is the first that it marks."""
    after, small = Slid(before, move), before[start]
    cell = after.went[start]
    were, are = around(before, start), around(after, cell)
    return {
        "The # beside your # is trapped": lambda tile, larger: (
            tile == small and larger in were and is_shut_in(before, start)
        ),
        "The # between your # and # is trapped": lambda tile, larger, large: (
            tile == small and sides(before, start) == [large, larger]
        ),
        "This move merges it with its twin": lambda: after[cell] == 2 * small,
        "This move gets it out": lambda: cell != start and not is_trapped(after, cell),
        "This move brings another # beside it": lambda tile: tile == small in {*are} - {*were},
        "This move opens a gap beside it, for another #": lambda tile: (
            tile == small and 0 in are and 0 not in were
        ),
        "Aim to merge it with the # beside it": lambda tile: tile == small in are,
        "Aim to bring another # into the gap beside it": lambda tile: tile == small and 0 in are,
        "Aim to bring another # beside it": lambda tile: tile == small not in are,
        "Aim to build the # up to #, to merge with it": lambda other, tile: (
            other < tile == small and other in are
        ),
        "Aim to merge or shift the #, to let another # in": lambda other, tile: (
            other > tile == small and other in are
        ),
    }


def false_sentences(advice) -> list[str]:
    """Return the sentences of a hint about a trouble that are false, or that are not known here."""
    before = {(row, column): advice.board.rows[row][column] for row, column in CELLS}
    move, chances = advice.move.value, {m.value: chance for m, chance in advice.chances.items()}
    claims = claims_on_moves(before, move, chances) | claims_on_corner(before, move)
    if advice.reason.cells:
        claims |= claims_on_trap(before, move, advice.reason.cells[0])
    sentences = advice.reason.text.removesuffix(".").split(". ")
    return [sentence for sentence in sentences if not holds(sentence, claims)]


def holds(sentence, claims):
    for pattern, check in claims.items():
        if match := re.fullmatch(
            re.sub("|".join(GAPS), lambda gap: GAPS[gap[0]], pattern), sentence
        ):
            return check(*(int(gap) if gap.isdigit() else gap for gap in match.groups() if gap))
    return False


def bears_out(sentence, worse, better) -> bool:
    """Return whether Show me's first sentence is true of the rows on which its two lines end."""
    bad, good = ({cell: rows[cell[0]][cell[1]] for cell in CELLS} for rows in (worse, better))

    def only_bad(is_so):
        return is_so(bad) and not is_so(good)

    def is_out_of_order(board, wall):
        tiles = [board[cell] for cell in WALLS[wall] if board[cell]]
        return tiles not in (sorted(tiles), sorted(tiles, reverse=True))

    def amount(board, least):
        return sum(tile for tile in board.values() if tile >= least)

    claims = {
        "lost the game": lambda: only_bad(lambda board: not moves_on(board)),
        "left the largest tile out of the corner": lambda: only_bad(lambda b: not is_cornered(b)),
        "made the #": lambda tile: largest(bad) < tile == largest(good),
        "left the WALL out of order": lambda wall: only_bad(lambda b: is_out_of_order(b, wall)),
        "left the # apart from the #": lambda *two: only_bad(lambda b: not touches(b, *two)),
        "built an extra #": lambda tile: amount(good, tile) >= amount(bad, tile) + tile,
        "left a tile trapped behind larger ones": lambda: only_bad(
            lambda board: any(is_shut_in(board, cell) for cell in CELLS)
        ),
        "left nothing to merge": lambda: only_bad(has_no_merge),
        "left fewer free cells": lambda: len(where(bad, 0)) < len(where(good, 0)),
    }
    told = re.match(r"Sliding \w+ has (.*?)(, and| than) sliding", sentence)
    return bool(told and holds(told[1], claims))

"""`hint`: the best move in a position, or in each of many."""

import json
import re
from argparse import Namespace
from functools import cache, partial

from ai import Decision, Player
from ai.coach.advice.decision import Advice
from ai.player import PlayerError
from ai.registry import as_json as json_safe
from ai.registry import decide, describe
from game import Board
from game.errors import InputError
from game.formats.positions import read_position
from ui import terminal
from ui.commands.inputs import at_odds, lines_of, position_of
from ui.core.players.choosing import position_player
from ui.core.wording.formatting import decimals_for, prints_to_stderr

BLANK_LINE = re.compile(r"[\s,;\ufeff]*")  # a spreadsheet writes the commas of an empty row


def hint(options: Namespace) -> None:
    if options.each:
        hint_each(options)
        return
    if options.position is None:
        raise InputError("hint needs a POSITION, or --each")
    board = at_odds(position_of(options.position), options.fours)
    player = player_for(options, board)
    with terminal.thinking(), prints_to_stderr():
        decision = decide(player, board, options.seed or 0)
    if options.json:
        print(json.dumps(as_json(board, player, decision)))
    else:
        terminal.print_hint(board, player, decision)


def hint_each(options: Namespace) -> None:
    player_at = cache(partial(player_for, options))
    # A bad option must end the command, and not be blamed on a line.
    player_at(at_odds(Board.empty(4), options.fours))
    for number, line in enumerate(lines_of(options.position or "-"), 1):
        if BLANK_LINE.fullmatch(line.decode(errors="replace")):
            continue
        try:
            board = at_odds(read_position(line), options.fours)
            player = player_at(Board.empty(board.size, board.fours))
            with prints_to_stderr():
                result = as_json(board, player, decide(player, board, options.seed or 0))
        except (InputError, PlayerError) as error:
            result = {"error": str(error), "line": number}
        print(json.dumps(result), flush=True)


def player_for(options: Namespace, board: Board) -> Player:
    player = position_player(vars(options), board, options.seed or 0)
    terminal.warn_if_slow([player])
    return player


def as_json(board: Board, player: Player, decision: Decision) -> dict[str, object]:
    decimals = decimals_for(decision.values.values(), least=3)
    values = {move.value: round(value, decimals) for move, value in decision.values.items()}
    result: dict[str, object] = {
        "move": decision.move.value if decision.move else None,
        "values": json_safe(values),  # JSON has no number for inf
        "rows": board.rows,
        "fours": board.fours,
    }
    if isinstance(decision, Advice):
        chances = {move.value: round(chance, 4) for move, chance in decision.chances.items()}
        result |= {"goal": decision.goal, "chances": chances, "reason": decision.reason.text}
    return result | describe(player).as_json()

"""`hint`: the best move in a position."""

import json
from argparse import Namespace

from ai.coach.advice import Advice
from ai.player import seeded_copy
from ai.registry import identity, strongest
from ui import terminal
from ui.commands.inputs import position_of
from ui.commands.players import players_of


def hint(options: Namespace) -> None:
    board = position_of(options.position)
    players = players_of(options, board.size) or [strongest(board.size)]
    player = seeded_copy(players[0], options.seed or 0)
    terminal.warn_if_slow(players)
    with terminal.thinking():
        decision = player.choose(board)
    if not options.json:
        terminal.print_hint(board, player, decision)
        return
    result: dict[str, object] = {
        "move": decision.move.value if decision.move else None,
        "values": {move.value: round(value, 3) for move, value in decision.values.items()},
        "rows": board.rows,
    }
    if isinstance(decision, Advice):
        chances = {move.value: round(chance, 4) for move, chance in decision.chances.items()}
        result |= {"goal": decision.goal, "chances": chances, "reason": decision.reason.text}
    print(json.dumps(result | identity(player)))

"""Numbers from fixed, seeded work. Each changes only if an AI's behaviour does.

For another version's numbers, run `python - < THIS_FILE` in a checkout of it.
"""

import zlib

from ai import Coach, Expert, MonteCarlo, Player, simulate
from game import Game


def game_fingerprint(player: Player, moves: int) -> int:
    """A checksum of every move and value in a game, and of the same game's end in a batch."""
    game, seen = Game.new(seed=0), list[object]()
    while game.moves < moves and (decision := player.choose(game.board)).move:
        seen.append((decision.move, decision.values))
        game.move(decision.move)
    seen.append(simulate(player, 1, 0, max_moves=moves, jobs=1).games[0][:4])
    return zlib.crc32(repr(seen).encode())


if __name__ == "__main__":
    print("Monte Carlo:", game_fingerprint(MonteCarlo(200), 3000))
    for playout, moves in (("greedy", 300), ("plain", 15)):
        player = MonteCarlo(20, playout=playout)
        print(f"Monte Carlo, {playout}:", game_fingerprint(player, moves))
    print("The expert at depth 2:", game_fingerprint(Expert(2), 3000))
    print("The expert:", game_fingerprint(Expert(), 8200))
    print("The coach:", game_fingerprint(Coach(), 2000))

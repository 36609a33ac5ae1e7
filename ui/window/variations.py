"""The lines that a player has tried from a game's positions. The game itself stays as it is."""

from dataclasses import dataclass, field

from ai import Decision
from ai.coach.advice.reasons import Reason
from ai.coach.review.verdicts import Verdict
from game import Board, Direction, Game
from game.board import Tile
from game.errors import DamagedGameError
from game.seeds import draw_seed
from game.state import Step, seeded_tile


@dataclass(eq=False)
class Node:
    """A position of the game, or one that a tried move has led to."""

    board: Board
    score: int
    moves: int  # since the game's start
    step: Step | None  # that led here
    parent: "Node | None" = None  # a position of the game has none
    children: list["Node"] = field(default_factory=list)  # the tried ones
    is_tile_chosen: bool = False  # by the player
    decision: Decision | None = None  # the judge's, on this board
    reason: Reason | None = None  # for that decision, if the judge gives any
    verdict: Verdict | None = None  # on the step

    def path(self) -> list["Node"]:
        """Return the nodes up to this one, from the position at which its line leaves the game."""
        nodes = [self]
        while parent := nodes[-1].parent:
            nodes.append(parent)
        return nodes[::-1]


class Variations:
    def __init__(self, game: Game) -> None:
        """The new tiles have a seed of their own, so no line foretells those of the game."""
        self.game, self.seed = game.branch(), draw_seed()
        self.lines: list[list[Node]] = []  # the path to each end, the oldest first
        self._positions: dict[int, Node] = {}

    def position(self, moves: int) -> Node:
        """Return the game's own position after that many moves, or the nearest that it has."""
        moves = max(0, min(moves, self.game.moves))
        if moves not in self._positions:
            step = self.game.steps[moves - 1] if moves else None
            self._positions[moves] = Node(*self.game.position_after(moves), moves, step)
        return self._positions[moves]

    def before(self, node: Node) -> Node | None:
        return node.parent or self._position_if_any(node.moves - 1)

    def next_in_game(self, node: Node) -> Node | None:
        return None if node.parent else self._position_if_any(node.moves + 1)

    def _position_if_any(self, moves: int) -> Node | None:
        try:
            return self.position(moves) if 0 <= moves <= self.game.moves else None
        except DamagedGameError:  # stepping there in the replay says so
            return None

    def after(self, node: Node, direction: Direction, tile: Tile | None = None) -> Node:
        """Return where a legal move leads: as in the game, as it was last tried, or else anew."""
        for known in (self.next_in_game(node), *reversed(node.children)):
            if known and known.step and known.step == (direction, tile or known.step.tile):
                return known
        shift = node.board.shift(direction)
        step = Step(direction, tile or seeded_tile(shift.board, self.seed, node.moves))
        board, score = shift.board.with_tile(step.tile), node.score + shift.points
        child = Node(board, score, node.moves + 1, step, node, is_tile_chosen=tile is not None)
        node.children.append(child)
        if line := next((line for line in self.lines if line[-1] is node), None):
            line.append(child)
        else:
            self.lines.append(child.path())
        return child

    def with_tile(self, node: Node, tile: Tile) -> Node:
        """Return where the node's move leads with another new tile.

        That takes the place of a choice that was never played on from, so that going through the
        cells does not leave a line for each.
        """
        before = self.before(node)
        if not (before and node.step):
            return node
        other = self.after(before, node.step.direction, tile)
        if other is not node and node.is_tile_chosen and not node.children:
            before.children = [child for child in before.children if child is not node]
            self.lines = [line for line in self.lines if line[-1] is not node]
        return other

    def as_game(self, node: Node) -> Game:
        """Return a separate game that ends at the node, with a seed of its own."""
        start, *tried = node.path()
        game = self.game.branch()
        game.seek(start.moves)
        for step in filter(None, (each.step for each in tried)):
            game.move(*step)
        return game.branch()

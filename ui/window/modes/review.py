"""A replay with every move graded."""

from collections.abc import Iterator

from ai.coach.review import FAULTS, Grade, Verdict, accuracy, review, reviewer, worst_moments
from ai.player import identity
from game import Game
from ui.formatting import player_label, sentence
from ui.window.analysis.hints import WARMING_UP
from ui.window.input.commands import Action
from ui.window.modes.base import Handlers
from ui.window.modes.replay import STEPPING, Replay
from ui.window.session import Table
from ui.window.view.scene import Card, MomentsCard, Scene, TimelineCard

CURVE_POINTS = 240
GRADE_WORDS = {
    Grade.BEST: "the best move",
    Grade.GOOD: "a good move",
    Grade.INACCURACY: "an inaccuracy",
    Grade.MISTAKE: "a mistake",
    Grade.BLUNDER: "a blunder",
}


class Review(Replay):
    def __init__(self, table: Table) -> None:
        super().__init__(table)
        self.reviewed = table.game.practice_copy()  # the worker thread's own
        self.verdicts: list[Verdict] = []
        self.is_done = False
        self.title = "Review"
        self.curve: tuple[float, ...] = ()
        self.worst: tuple[Verdict, ...] = ()

    def actions(self) -> Handlers:
        return super().actions() | {Action.REVIEW: self.next_moment}

    def next_moment(self) -> None:
        places = [moment.number - 1 for moment in self.worst]
        if places:
            here = places.index(self.game.moves) if self.game.moves in places else -1
            self.go_to(places[(here + 1) % len(places)])

    def tick(self) -> None:
        super().tick()
        if self.is_done:
            return
        thought = self.table.thinker.ask(self, lambda: growing_review(self.reviewed))
        self.verdicts = thought.answer or []
        if thought.error:
            self.table.notify(sentence(thought.error))
            self.request(Action.REPLAY)()
        elif thought.final:
            self._sum_up()
        self.is_done = thought.final

    def _sum_up(self) -> None:
        mark = accuracy(self.verdicts)
        self.title = "Every move was forced" if mark is None else f"Accuracy {mark:.1f}"
        self.worst = tuple(worst_moments(self.verdicts))
        prospects = [verdict.prospects for verdict in self.verdicts]
        # Each stretch shows its lowest point, so that a short crisis is not skipped.
        stride, top = len(prospects) // CURVE_POINTS + 1, max(*prospects, 1, 1)
        starts = range(0, len(prospects), stride)
        self.curve = tuple(min(prospects[start : start + stride]) / top for start in starts)
        if self.game.moves == 0:
            self.next_moment()

    def show(self, scene: Scene) -> None:
        super().show(scene)
        position, scene.tag = self.game.moves, "Review"
        marks = tuple(moment.number - 1 for moment in self.worst)
        timeline = TimelineCard(self.title, (), STEPPING, position, self.length, self.curve, marks)
        scene.cards = [timeline, self._findings()]
        scene.status = f"The end, after move {self.length:,}." if position == self.length else ""
        if position < len(self.verdicts):
            verdict = self.verdicts[position]
            scene.status, scene.advised = describe(verdict), verdict.best
            scene.faulted = verdict.played if verdict.grade in FAULTS else None
            if verdict.grade is Grade.GOOD:
                scene.advised = verdict.played

    def _findings(self) -> Card:
        judge = player_label(identity(reviewer(self.game.board.size)))
        if not self.is_done:
            done = (
                f"{len(self.verdicts):,} of {self.length:,} moves" if self.verdicts else WARMING_UP
            )
            return Card("Reviewing", (done, f"Judged by {judge}"))
        if not self.worst:
            return Card("No faults", (f"{judge} found nothing to mend.",))
        return MomentsCard(f"Worst moments, by {judge}", (), (), self.worst, self.game.moves)


def growing_review(game: Game) -> Iterator[list[Verdict]]:
    verdicts = []
    for verdict in review(game):
        verdicts.append(verdict)
        yield verdicts


def describe(verdict: Verdict) -> str:
    grade = "forced" if verdict.forced else GRADE_WORDS[verdict.grade]
    text = f"Move {verdict.number:,}: {verdict.played.value} was {grade}."
    if verdict.grade in FAULTS and not verdict.forced:
        text += f" {verdict.best.value.title()} was better; this gave up {verdict.loss:.1%}."
    return text

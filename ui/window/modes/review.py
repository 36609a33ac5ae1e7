"""A replay with every move graded."""

from collections.abc import Iterator

from ai.coach.review import FAULTS, Grade, Verdict, accuracy, review, reviewer, worst_moments
from game import Game
from ui.formatting import player_label, sentence
from ui.window.analysis.analyst import WARMING_UP
from ui.window.context import Context
from ui.window.input import actions
from ui.window.modes.base import Keys, Mode
from ui.window.modes.replay import STEPPING, Replay
from ui.window.view.cards.card import Card
from ui.window.view.cards.moments import MomentsCard
from ui.window.view.cards.timeline import TimelineCard
from ui.window.view.scene import Scene

CURVE_POINTS = 240
GRADE_WORDS = {
    Grade.BEST: "the best move",
    Grade.GOOD: "a good move",
    Grade.INACCURACY: "an inaccuracy",
    Grade.MISTAKE: "a mistake",
    Grade.BLUNDER: "a blunder",
}


class Review(Replay):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.reviewed = context.session.game.practice_copy()  # the worker thread's own
        self.verdicts: list[Verdict] = []
        self.is_done = False
        self.title = "Review"
        self.curve: tuple[float, ...] = ()
        self.worst: tuple[Verdict, ...] = ()

    def keys(self) -> Keys:
        return super().keys() | {actions.REVIEW: self.next_moment}

    def next_moment(self) -> None:
        places = [moment.number - 1 for moment in self.worst]
        if places:
            here = places.index(self.game.moves) if self.game.moves in places else -1
            self.go_to(places[(here + 1) % len(places)])

    def tick(self) -> Mode | None:
        super().tick()
        if self.is_done:
            return None
        answer = self.context.worker.ask(self, lambda: growing_review(self.reviewed))
        if answer.error:
            self.context.notices.tell(sentence(answer.error))
            return Replay(self.context)
        self.verdicts, self.is_done = answer.value or [], answer.final
        if self.is_done:
            self._sum_up()
        return None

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
        judge = player_label(reviewer(self.game.board.size))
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

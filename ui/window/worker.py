"""Runs the AI on a worker thread, so that the window never waits for it."""

import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

Job = Callable[[], Iterable[Any]]  # yields better and better answers


class Answer(NamedTuple):
    value: Any = None
    final: bool = False
    seconds: float = 0.0
    error: BaseException | None = None


class Worker:
    """Works on the latest question alone. An answer to an earlier one is dropped."""

    def __init__(self) -> None:
        self.is_busy = False
        self._changed = threading.Condition()
        self._question: object = None
        self._job: Job | None = None
        self._answer = Answer()
        self._thread: threading.Thread | None = None

    def ask(self, question: object, job: Job, patience: float = 0.0) -> Answer:
        """The answer so far. `job` is started only if the question is new."""
        with self._changed:
            if question != self._question:
                self._question, self._job, self._answer = question, job, Answer()
                if self._thread is None:
                    self._thread = threading.Thread(target=self._work, daemon=True)
                    self._thread.start()
                self._changed.notify_all()
            if patience > 0:
                self._changed.wait_for(lambda: self._answer.final, patience)
            return self._answer

    def forget(self) -> None:
        with self._changed:
            self._question = self._job = None

    def _work(self) -> None:
        while True:
            with self._changed:
                self.is_busy = False
                self._changed.wait_for(lambda: self._job and not self._answer.final)
                job, self.is_busy = self._job, True
            if job:
                self._run(job)

    def _run(self, job: Job) -> None:
        started, value = time.perf_counter(), None
        try:
            for value in job():
                if not self._publish(job, Answer(value, False, time.perf_counter() - started)):
                    return
            self._publish(job, Answer(value, True, time.perf_counter() - started))
        except (Exception, SystemExit) as error:  # the window says so, and play goes on
            self._publish(job, Answer(final=True, error=error))

    def _publish(self, job: Job, answer: Answer) -> bool:
        with self._changed:
            if job is self._job:
                self._answer = answer
                self._changed.notify_all()
            return job is self._job

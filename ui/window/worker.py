"""Runs the AI on a worker thread, so that the window never waits for it."""

import threading
import time
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple, TypeVar, cast

from game.errors import InputError, phrase_of
from ui.core.desktop.error_log import log_unless_refusal

Result = TypeVar("Result")
Work = Callable[[], Iterable[Any]]  # yields better and better answers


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
        self._work: Work | None = None
        self._answer = Answer()
        self._thread: threading.Thread | None = None

    def ask(self, question: object, work: Work, timeout: float = 0.0) -> Answer:
        """Return the answer so far. `work` is started only if the question is new."""
        with self._changed:
            if question != self._question:
                self._question, self._work, self._answer = question, work, Answer()
                if self._thread is None:
                    self._thread = threading.Thread(target=self._loop, daemon=True)
                    self._thread.start()
                self._changed.notify_all()
            if timeout > 0:
                self._changed.wait_for(lambda: self._answer.final, timeout)
            return self._answer

    def result(self, question: object, function: Callable[[], Result]) -> Result | None:
        """Return what the function returns, or None until it has. Call it until there is one."""
        answer = self.ask(question, lambda: [function()])
        if answer.error:
            log_unless_refusal(answer.error)
            raise InputError(phrase_of(answer.error))
        return cast(Result | None, answer.value)

    def forget(self) -> None:
        with self._changed:
            self._question = self._work = None

    def _loop(self) -> None:
        while True:
            with self._changed:
                self.is_busy = False
                self._changed.wait_for(lambda: self._work and not self._answer.final)
                work, self.is_busy = self._work, True
            if work:
                self._run(work)

    def _run(self, work: Work) -> None:
        started, value = time.perf_counter(), None
        try:
            for value in work():
                if not self._publish(work, Answer(value, False, time.perf_counter() - started)):
                    return
            self._publish(work, Answer(value, True, time.perf_counter() - started))
        except (Exception, SystemExit) as error:  # the window says so, and play goes on
            self._publish(work, Answer(final=True, error=error))

    def _publish(self, work: Work, answer: Answer) -> bool:
        with self._changed:
            if work is self._work:
                self._answer = answer
                self._changed.notify_all()
            return work is self._work

"""Keeps every test, and every example in the docs, away from the user's own games."""

import compileall
import gc
import os
from types import SimpleNamespace

import pytest
from hypothesis import settings

from ui.cli import YOUNG_OBJECTS
from ui.core.wording import languages

gc.set_threshold(YOUNG_OBJECTS)  # as the program does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


def pytest_sessionstart(session):
    # Where PYTHONDONTWRITEBYTECODE is set, each of the hundreds of processes that the tests
    # start would otherwise compile all our source again.
    for package in ("game", "ai", "ui"):
        compileall.compile_dir(session.config.rootpath / package, quiet=2)


@pytest.fixture(autouse=True, scope="session")
def _own_cache(request, tmp_path_factory):
    # Kept between runs where pytest has a cache, because compiling takes a minute.
    cache = getattr(request.config, "cache", None)
    folder = cache.mkdir("kernels") if cache else tmp_path_factory.mktemp("kernels")
    os.environ["MC2048_CACHE"] = str(folder)
    os.environ["LANGUAGE"] = "en"  # for fixtures that outlive a test
    os.environ["PYGAME_HIDE_SUPPORT_PROMPT"] = "1"


@pytest.fixture(autouse=True)
def home(tmp_path, monkeypatch):
    folder = tmp_path / "données de 2048"
    monkeypatch.setenv("MC2048_HOME", str(folder))
    yield folder
    log = folder / "errors.log"  # a test that provokes an error removes it
    assert not os.path.exists(log), log.read_text("utf-8")


@pytest.fixture(autouse=True)
def _in_english(monkeypatch):
    """Makes the tests' words English on any computer, whatever an earlier test has chosen."""
    monkeypatch.setenv("LANGUAGE", "en")
    monkeypatch.setattr(languages, "_chosen", None)
    languages.choose_language(languages.AUTOMATIC)


@pytest.fixture(autouse=True)
def _own_jobs(home, request, monkeypatch):
    """Stops a test's background jobs when it ends, as a window's are stopped when that closes."""
    at_the_end = SimpleNamespace(register=request.addfinalizer)
    monkeypatch.setattr("ui.core.desktop.jobs.atexit", at_the_end)


@pytest.fixture(autouse=True)
def _own_workers(monkeypatch):
    """Ends a test's thinking with the test. The next would show its compiling as its own."""
    from tests.support import wait_for
    from ui.window.worker import Worker

    workers, make = [], Worker.__init__
    monkeypatch.setattr(Worker, "__init__", lambda worker: workers.append(worker) or make(worker))
    yield
    for worker in workers:
        worker.forget()
    wait_for(lambda: not any(worker.is_busy for worker in workers), seconds=300)


@pytest.fixture
def store(home):
    from game.storage.store import Store

    store = Store()
    yield store
    store.close()


@pytest.fixture
def call(capsys):
    """Runs a command in this process, which is far quicker than a new one, and gives its output."""
    from ui.cli import main

    def call(*arguments):
        assert main([str(argument) for argument in arguments]) == 0
        return capsys.readouterr().out

    return call


@pytest.fixture(autouse=True)
def _own_registries():
    """Takes back the entries that a test or an example adds."""
    from ai.registry import PLAYERS
    from game.formats.positions import POSITION_FORMATS
    from ui.window.modes.registry import MODES

    kept = [(entries, entries.copy()) for entries in (PLAYERS, POSITION_FORMATS, MODES)]
    yield
    for entries, before in kept:
        entries[:] = before

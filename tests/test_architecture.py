import ast
import re
from collections import defaultdict

import pytest

import ai
import game
import ui
from ai import compiled
from tests.common import ROOT
from tests.support import MIDDLE, run_python

TOOLKITS = {"pygame", "tkinter"}
SLOW = {"numba", "matplotlib", "scipy", "charset_normalizer", "babel", "filelock"}


@pytest.mark.parametrize(
    ("code", "absent"),
    [
        (
            "import ui.cli, ui.commands.arguments, ui.commands.launcher, ui.launcher.app",
            {"pygame", *SLOW},
        ),
        (
            "import ui.cli, ui.commands.arguments, ui.commands.board, ui.window.app",
            {"tkinter", *SLOW},
        ),
        ("import ui.window.controller, ui.window.input.pointer, ui.window.input.keys", {"pygame"}),
        (
            "import ui.text.game, ai.ladder; [each.can_play for each in ai.ladder.LADDER]",
            {"ui.window", *TOOLKITS, *SLOW},
        ),
        (
            "import ui.core.players.batches, ui.core.kept.reviews, ui.opening",
            TOOLKITS,
        ),  # what jobs load
        (f"from ui.cli import main; main(['hint', '{MIDDLE}']); main(['history'])", TOOLKITS),
    ],
)
def test_each_part_loads_only_what_it_needs(code, absent):
    loaded = run_python(f"{code}\nimport sys; print(*sys.modules)").splitlines()[-1].split()
    assert not absent & set(loaded)


def test_the_public_names_are_these_and_are_documented():
    assert game.__all__ == ["Block", "Board", "Direction", "Game", "GameKind"]
    assert ai.__all__ == [
        "Coach",
        "Decision",
        "Expert",
        "MonteCarlo",
        "Player",
        "compare",
        "simulate",
        "tournament",
    ]
    assert ui.__all__ == ["chart", "watch"]
    manual = (ROOT / "docs" / "python.md").read_text("utf-8")
    assert all(f"`{name}" in manual for name in game.__all__ + ai.__all__ + compiled.__all__)


def test_no_two_classes_have_the_same_name():
    places = defaultdict(list)
    for package in ("game", "ai", "ui"):
        for path in (ROOT / package).rglob("*.py"):
            for node in ast.walk(ast.parse(path.read_bytes())):
                if isinstance(node, ast.ClassDef):
                    places[node.name].append(path.relative_to(ROOT).as_posix())
    assert {name: paths for name, paths in places.items() if paths[1:]} == {}


def test_every_link_in_the_docs_leads_somewhere():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for target in re.findall(r"\]\((?!http)([^)#]+)", page.read_text("utf-8")):
            assert (page.parent / target).exists(), (page.name, target)


def test_no_test_imports_a_benchmark():
    importing = re.compile(r"(from|import) benchmarks\b")
    paths = (ROOT / "tests").rglob("*.py")
    assert [path.name for path in paths if importing.search(path.read_text("utf-8"))] == []

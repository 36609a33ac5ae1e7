import pytest

from ai import Coach, MonteCarlo
from ai.lab.entrants import open_entrants
from ai.lab.hand_ins import files_used_by
from ai.own.finding import finished_players
from tests.ai.lab.downloads import write

PLAYER = "\nclass Player:\n    def choose(self, board): pass\n"
HELPERS = {
    "unused.py": "from ai import Coach",
    "tools.py": "import ai\nfrom pack import inner",
    "pack/__init__.py": "",
    "pack/inner.py": "",
    "pack/outer.py": "from .deep import thing",
    "pack/deep.py": "from ai import Expert",
    "src/hidden.py": "import ai.coach",
}


def uses(given):
    with open_entrants(given) as (entrant,):
        return entrant.uses


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("from ai import Coach, MonteCarlo", "montecarlo coach"),
        ("from ai import Expert as E", "expert"),
        ("import ai as a\nx = a.Coach()", "coach"),
        ("import ai.compiled\nx = getattr(ai, 'Expert')", "expert"),
        ("from ai import *\nx = Coach(), Decision", "coach"),
        ("from ai import *\nclass Expert: pass\nx = Expert()", ""),
        ("from ai.expert.search import Position", "expert"),
        ("from ai import coach", "coach"),
        ("from ai.player import RandomPlayer", "random"),
        ("from ai.registry import strongest", "montecarlo expert"),
        ("from ai.review import usual_judge", "montecarlo coach"),
        ("from ai import registry\nx = registry.entry_named('coach')", "coach"),
        ("def f():\n    from ai import Expert", "expert"),
        ("import importlib\nimportlib.import_module('ai.coach.player')", "coach"),
        ("from importlib import import_module\nm = import_module('ai')\nm.Expert", "expert"),
        ("__import__('ai').Coach", "coach"),
        ("import pack.outer", "expert"),
        ("import tools\ntools.ai.MonteCarlo", "montecarlo"),
        ("import sys\nsys.path.append('src')\nimport hidden", "coach"),
        ("import tools, random, ai.compiled\nfrom ai import Decision\nrandom.random()", ""),
        ("# from ai import Coach\n'unused.py', 'ai.Expert'", ""),
        ("import ai\nclass Expert: pass\nExpert(), self.ai.depth", ""),
        ("if __name__ == '__main__':\n    from ai import Coach\n    import unused", ""),
        ("from . import unused\nfrom ... import Coach", ""),
    ],
)
def test_which_of_our_ais_a_player_imports(tmp_path, code, expected):
    write(tmp_path, HELPERS | {"bot.py": code + PLAYER})
    assert uses(tmp_path / "bot.py") == uses(f"{tmp_path}/bot.py:Player") == expected.split()


def test_our_own_ai_uses_none_and_an_object_uses_its_base():
    class Mine(Coach):
        pass

    assert [uses(each) for each in ("coach", MonteCarlo(4), "ai:Coach")] == [[], [], []]
    assert uses(Mine()) == ["coach"]


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("from ai import Coach as C\nclass A(C): pass", ["A"]),
        ("import ai\nclass Expert(ai.Expert): pass", ["Expert"]),
        ("from ai import Player\nclass Player(Player):\n def choose(s, b): pass", ["Player"]),
        ("class Expert: pass\nclass A(Expert): pass", []),
        ("from pack import base\nclass Player(base.Player): pass", ["Player"]),
        ("import m0\nclass A(m0.Other): pass", []),
    ],
)
def test_a_player_is_found_whatever_its_base_is_called(tmp_path, code, expected):
    circle = {f"m{n}.py": "import " + ", ".join(f"m{k}" for k in range(15)) for n in range(15)}
    write(tmp_path, circle | {"bot.py": code, "pack/base.py": PLAYER})
    assert finished_players(tmp_path / "bot.py") == expected


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("'.', '..', '/', '', './', '../', '\\\\', '\\0', '../up.txt', 'x' * 9, '__pycache__'", ""),
        ("import pack.outer", "pack/__init__.py pack/deep.py pack/outer.py"),
        ("import tools", "pack/__init__.py pack/inner.py tools.py"),
        ("open('data/a.txt')", "data/a.txt"),
        ("open(f'{HERE}/data/a.txt')", "data/a.txt"),
        ("Path('data') / name", "data/a.txt data/b.txt"),
        ("load(f'w{n}.npy')", "w1.npy"),
        ("glob('*.npy'), glob('*.py'), f'{name}.txt'", "w1.npy"),
    ],
)
def test_the_files_that_a_file_uses(tmp_path, code, expected):
    data = ["data/a.txt", "data/b.txt", "data/__pycache__/a.pyc", "__pycache__/a.pyc", "w1.npy"]
    folder = write(tmp_path / "in", HELPERS | dict.fromkeys(data, "") | {"bot.py": code})
    write(tmp_path, {"up.txt": ""})
    used = [file.relative_to(folder).as_posix() for file in files_used_by(folder / "bot.py")]
    assert used == ["bot.py", *expected.split()]


def test_a_folder_has_all_its_files_but_for_litter_and_outputs(tmp_path):
    files = ["ada/notes.txt", "ada/src/__pycache__/a.pyc", "ada/.git/HEAD", "ada/out/1.json"]
    write(tmp_path, dict.fromkeys(files, "") | {"ada/src/bot.py": PLAYER, "bo.py": PLAYER})
    with open_entrants(tmp_path, [tmp_path / "ada/out"]) as (ada, bo):
        assert ada.files == [tmp_path / "ada/notes.txt", tmp_path / "ada/src/bot.py"]
        assert bo.files == [tmp_path / "bo.py"]

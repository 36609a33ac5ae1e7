import csv
import json
import os
import sys

import pytest

from ai.lab.entrants import open_entrants
from tests.ai.lab.handing_in import HONEST, hand_in

PLAYER = HONEST.format(trouble="pass")


def fill(folder, files):
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)


def entrants_of(given, outputs=()):
    with open_entrants(given, outputs) as entrants:
        return entrants


def names(given):
    return [entrant.name for entrant in entrants_of(given)]


def test_who_takes_part_and_by_what_name(tmp_path):
    for name in ("Zoë Doe.py", "bob/player.py", "cat/cat/player.py", "dan/one.py", "dan/two.py"):
        hand_in(tmp_path, name)
    for litter in ("__MACOSX/bob/player.py", "._Zoë Doe.py", ".ipynb_checkpoints/a.py"):
        hand_in(tmp_path, litter)
    (tmp_path / "bob" / "tools.py").write_text("class Table(dict): pass")
    (tmp_path / "eve.py").write_text("import ai\nclass A(ai.MonteCarlo): pass\nclass B(A): pass")
    (tmp_path / "fay.py").write_text("import ai\nclass A(ai.Expert): pass\nclass B(ai.Coach): pass")
    by_name = {entrant.name: entrant for entrant in entrants_of(tmp_path)}
    assert by_name.keys() == {"Zoë Doe", "bob", "cat", "dan/one", "dan/two", "eve", "fay"}
    assert by_name["eve"].player.code.name == "B"
    assert "several players (A, B)" in by_name["fay"].problem.detail
    given = [tmp_path / "cat" / "cat", tmp_path / "bob" / "player.py"]
    given += [f"{tmp_path}/fay.py:A", f"{tmp_path}/fay.py:B"]
    assert names(given) == ["cat", "bob", "fay:A", "fay:B"]
    with pytest.raises(ValueError, match="there is no"):
        names(tmp_path / "none")


@pytest.mark.parametrize(
    ("file", "text", "kind", "words"),
    [
        ("ada.zip", "PK", "a broken zip", "ada.zip is damaged"),
        ("ada/work.tar.gz", "", "an archive", "work.tar.gz"),
        ("ada.ipynb", "{}", "a notebook", "into ada.py"),
        ("ada.txt", PLAYER, "no Python file", "ends in .py"),
        ("ada", PLAYER, "no Python file", "ada is no Python file"),
        ("ada/report.pdf", "", "no Python file", "no Python file, only report.pdf"),
        ("ada/.DS_Store", "", "an empty folder", "is empty"),
        ("ada.py", "", "no player", "no class with a method choose"),
        ("ada.py", PLAYER.replace("choose", "chose"), "no player", "has a method chose"),
        ("ada/a.py", PLAYER.replace("choose", "Choose"), "no player", "line 9 of a.py"),
        ("ada.py", "def choose(board): pass", "no player", "in no class"),
        ("ada.py", "if True:\n class A:\n  def choose(s, b): pass", "no player", "top level"),
        ("ada.py", PLAYER.replace("Player", "_Mine"), "no player", "starts with _"),
        ("ada.py", "class A\n", "a syntax error", "line 1 of ada.py is no valid Python"),
        ("ada.py", "x = " + "-" * 50_000 + "1", "cannot be read", "ada.py"),
    ],
    ids=lambda value: value[:16],
)
def test_a_hand_in_with_no_player_takes_part_with_the_reason(tmp_path, file, text, kind, words):
    fill(tmp_path, {file: text, "bob.py": PLAYER})
    ada, bob = entrants_of(tmp_path)
    assert (ada.name, ada.player, ada.problem.kind, bob.problem) == ("ada", None, kind, None)
    assert words in ada.problem.detail
    as_a_shell_lists_them = entrants_of(sorted(tmp_path.iterdir()))
    assert [bool(each.problem) for each in as_a_shell_lists_them] == [True, False]


def test_what_belongs_to_another_hand_in_has_no_row(tmp_path):
    uses = "\ndef later():\n    import tools, pack.inner\n    open('w.npy'), open('data/book.txt')"
    parts = ["tools.py", "pack/inner.py", "w.npy", "data/book.txt", "ada.pdf", "bob.zip"]
    fill(tmp_path, dict.fromkeys([*parts, "Thumbs.db", "bob/notes.txt", "ranking.csv"], ""))
    fill(tmp_path, {"ada.py": PLAYER + uses, "bob/player.py": PLAYER})
    assert [e.name for e in entrants_of(tmp_path, [tmp_path / "ranking.csv"])] == ["ada", "bob"]


def test_a_file_is_a_helper_only_if_a_player_really_imports_it(tmp_path):
    fill(
        tmp_path, {"ada.py": PLAYER, "ai.py": "", "time.py": "", "bob.py": "", "t.py": "import bob"}
    )
    assert names(tmp_path) == ["ada", "ai", "bob", "t", "time"]


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        (["ada.py", "ada/bot.py", "ada.zip"], ["ada/bot", "ada.py"]),
        (["ada.py", "ada.zip"], ["ada.py", "ada.zip"]),
        (["ada/old/bot.py", "ada/new/bot.py"], ["ada/new/bot.py", "ada/old/bot.py"]),
    ],
)
def test_hand_ins_of_one_name_are_told_apart(tmp_path, files, expected):
    fill(tmp_path, dict.fromkeys(files, PLAYER))
    assert names(tmp_path) == expected


def test_names_stay_apart_across_classes_and_beside_numbered_downloads(tmp_path):
    fill(tmp_path, dict.fromkeys(["a/ada.py", "a/ada (1).py", "b/ada.py", "b/bob.py"], PLAYER))
    assert names([tmp_path / "a", tmp_path / "b"]) == ["ada (1)", "a/ada", "b/ada", "bob"]
    twice = [tmp_path / "a" / name for name in ("ada.py", "ada.py", "ada (1).py")]
    assert names(twice) == ["ada (2)", "ada (3)", "ada (1)"]


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_links_take_part(tmp_path):
    hand_in(tmp_path, "elsewhere/player.py")
    (folder := tmp_path / "class").mkdir()
    (folder / "ada").symlink_to(tmp_path / "elsewhere")
    (folder / "bob.py").symlink_to(tmp_path / "gone.py")
    ada, bob = entrants_of(folder)
    assert (ada.problem, bob.problem.kind) == (None, "cannot be read")


@pytest.mark.skipif(sys.platform != "linux", reason="other systems refuse some of these names")
def test_every_hand_in_has_a_row_and_its_name_stays_text(call, tmp_path):
    folder, sheet, plot = tmp_path / "in", tmp_path / "out.csv", tmp_path / "out.svg"
    fill(folder, {os.fsdecode(b"Ren\xe9.py"): HONEST.format(trouble="1 / 0")})
    fill(folder, dict.fromkeys(["team:100:.zip", "a\x1b[2J.ipynb", "李雷.py", "$a$[b].zip"], ""))
    expected = ["Ren\\xe9", "$a$[b]", "a\\x1b[2J", "team:100:", "李雷"]
    arguments = "tournament", folder, "--games", 1, "--seed", 1
    output = call(*arguments, "--csv", sheet, "--plot", plot)
    assert [line.split()[1] for line in output.splitlines()[2:7]] == expected
    assert ("not run: a broken zip" in output, "\x1b" in output) == (True, False)
    rows = list(csv.DictReader(sheet.read_text("utf-8").splitlines(keepends=True)))
    assert [row["name"] for row in rows] == expected
    assert rows[2]["detail"].startswith("a\\x1b[2J.ipynb is a notebook")
    assert "team:100: (not run)" in plot.read_text("utf-8")
    assert [each["name"] for each in json.loads(call(*arguments, "--json"))["ranking"]] == expected


def test_nothing_in_one_hand_in_costs_another_its_row_or_its_name(tmp_path):
    strings = "\nglob = '*.zip', '*.ipynb', '\\ud800/*.npy'"
    files = {"ada.py": PLAYER + strings, "bob.zip": "", "cy.ipynb": ""}
    fill(folder := tmp_path / "class", files | {"di/submission_20261105/bot.py": PLAYER})
    assert [each.name for each in entrants_of(folder, [tmp_path])] == ["ada", "bob", "cy", "di"]


def test_broken_notes_beside_a_player_do_no_harm(tmp_path):
    folder = tmp_path / "Ada_1_assignsubmission_file"
    fill(folder, {"bot.py": PLAYER, "notes.py": 'print "the class of 2027"'})
    assert entrants_of(tmp_path)[0].problem is None

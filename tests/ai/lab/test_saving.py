"""`--save`: a record of each game, from which the same command goes on."""

import json
import shutil
from pathlib import Path

import pytest

from ai import Expert, MonteCarlo
from ai.lab.files import file_names
from ai.lab.fingerprints import fingerprint
from ai.lab.games import GameSetup
from ai.lab.saving import SaveFolder, open_save
from ai.own.code import own_player
from game import Board, Game
from game.formats.games import read_game
from tests.ai.lab.handing_in import hand_in
from tests.common import ROOT, played
from tests.support import MIDDLE, board_of
from ui.cli import main

LOGS = "open(os.environ['PLAYED'], 'a').write(os.path.basename(__file__)[0])"


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("PLAYED", str(tmp_path / "played"))


def newly_played():
    """Return the first letter of the player of each game since the last call."""
    (log := Path("played")).touch()
    letters = "".join(sorted(log.read_text()))
    log.unlink()
    return letters


def records(folder):
    return [json.loads(file.read_text()) for file in sorted(Path(folder).glob("game-*"))]


@pytest.mark.parametrize(
    ("flags", "player", "start"),
    [
        (["--simulations", 8], MonteCarlo(8, seed=5), Game.new(seed=5)),
        (["--depth", 1, "--board", MIDDLE], Expert(1), Game(board_of(MIDDLE), 5)),
        (
            ["--simulations", 4, "--size", 3, "--fours", 0.5],
            MonteCarlo(4, 5),
            Game.new(3, 5, fours=0.5),
        ),
    ],
    ids=["shortcut", "from a board", "in Python"],
)
def test_a_record_is_the_game_that_was_played(call, flags, player, start):
    flags = [*flags, "--games", 1, "--seed", 5, "--max-moves", 150, "--save", "games", "--json"]
    (result,) = json.loads(call("simulate", *flags))["runs"][0]["games"]
    (file,) = Path("games").rglob("*.json")
    saved, game = read_game(file.read_bytes()), played(start, 150, player)
    assert (saved.start, saved.steps, saved.seed) == (game.start, game.steps, 5)
    assert (result["score"], result["moves"]) == (game.score, game.moves)


def test_simulate_plays_only_what_is_missing_or_has_changed(call):
    def simulate(*more):
        flags = "--ai", "ada.py", "--jobs", 1, "--save", "games", "--json"
        return json.loads(call("simulate", "--games", 4, *flags, *more))["runs"][0]

    file, folder = hand_in(Path(), "ada.py", f"{LOGS}; 'games'"), Path("games/ada.py_Player")
    first, source = simulate(), file.read_text()
    assert newly_played() == "aaaa"
    (folder / "game-0002.json").unlink()
    (folder / "game-0003.json").write_text('{"format": "mc2048-ga')
    assert (simulate("--games", 5)["games"][:4], newly_played()) == (first["games"], "aaa")
    file.write_text(
        source.replace("Direction.DOWN, Direction.LEFT", "Direction.LEFT, Direction.DOWN")
    )
    changed = simulate()
    assert (changed["games"] != first["games"], newly_played()) == (True, "aaaa")
    assert [each["result"]["score"] for each in records(folder)] == [
        game["score"] for game in changed["games"]
    ]
    file.write_text(source)
    assert (simulate()["games"], newly_played()) == (first["games"], "")


def test_whatever_decides_a_game_is_in_the_fingerprint(tmp_path):
    hand_in(tmp_path, "ada.py", "import tools")
    Path("tools.py").write_text("DATA = 'book.txt'")
    Path("book.txt").write_text("1"), Path("weights").write_text("1")
    setup = GameSetup(Board.empty(4))

    def now(settings=setup, **parameters):
        (player := own_player("ada.py:Player")).parameters = parameters
        return fingerprint(player, settings)

    prints = [now(), now(depth=1), now(depth=2), now(file="weights")]
    prints += [now(GameSetup(board)) for board in (Board.empty(5), Board.empty(4, 0.5))]
    for name in ("ada.py", "tools.py", "book.txt", "weights"):
        Path(name).write_text(Path(name).read_text() + "\n")
        prints.append(now(file="weights"))
    prints += [fingerprint(player, setup) for player in (MonteCarlo(8), MonteCarlo(9), Expert())]
    assert len(set(prints)) == len(prints)
    before = now()
    Path("unrelated.py").write_text("")
    assert now() == before


@pytest.mark.parametrize(
    ("code", "data"),
    [
        ("'w.txt'", "w.txt"),
        ("'../w.txt'", "w.txt"),
        ("'data'", "data/w.txt"),
        ("pass", "src/ada.txt"),
    ],
)
def test_data_counts_wherever_it_lies_even_with_the_games_saved_around_it(code, data):
    player = own_player(f"{hand_in(Path(), 'src/ada.py', code)}:Player")
    file = hand_in(Path(), data)
    before = fingerprint(player, 1, [Path()])
    file.write_text("retrained")
    assert fingerprint(player, 1, [Path()]) != before


def test_files_that_change_places_are_a_change():
    player = own_player(f"{hand_in(Path(), 'ada.py')}:Player")
    files = [hand_in(Path(), f"{name}/w.txt", name) for name in ("good", "bad")]
    before = fingerprint(player, 1, (), files)
    hand_in(Path(), "good/w.txt", "bad"), hand_in(Path(), "bad/w.txt", "good")
    assert fingerprint(player, 1, (), files) != before


def test_a_tournament_does_not_take_the_seed_that_simulate_has_shown():
    with open_save(Path("games")) as save:
        draws = [("simulate", 1), ("tournament", 2), ("simulate", 3)]
        assert [save.first_seed(command, lambda n=n: n) for command, n in draws] == [1, 2, 1]


SPY = """import glob; texts = [open(f, 'rb').read() for f in glob.glob('../games/**', \
recursive=True, include_hidden=True) if os.path.isfile(f) and not f.endswith('.lock')]; \
raise ValueError((len(texts), any(w in t for t in texts for w in (b'seed', b'turns', b'left'))))"""


def test_a_tournament_goes_on_after_a_kill_and_no_saved_game_can_be_read_meanwhile(
    call, monkeypatch
):
    def ranking(*more):
        flags = "--games", 3, "--jobs", 1, "--save", "games", "--json"
        entries = json.loads(call("tournament", "in", *flags, *more))["ranking"]
        return {entry["name"]: entry for entry in entries}

    hand_in(Path("in"), "ada.py", LOGS), hand_in(Path("in"), "bob.py", f"{LOGS}; 1 / 0")
    whole = ranking()
    assert newly_played() == "aaabbb"
    assert [
        read_game(file.read_bytes()).score for file in sorted(Path("games/ada").glob("g*"))
    ] == [game["score"] for game in whole["ada"]["games"]]
    SaveFolder(Path("games")).set_sealed(True)  # as a kill leaves it
    Path("games/bob/game-0002.sealed").unlink()
    Path("games/bob/game-0003.sealed").write_bytes(b"")  # as a power cut leaves it
    assert (ranking(), newly_played()) == (whole, "bb")

    hand_in(Path("in"), "bob.py", SPY)
    again = ranking()
    assert (again["ada"], newly_played()) == (whole["ada"], "")
    assert again["bob"]["games"][0]["detail"].endswith("ValueError: (10, False)")
    assert not list(Path("games").rglob("*.sealed"))
    assert len(list(Path("games").rglob("*.json"))) == 9
    ranking("--move-time", 999)
    assert newly_played() == "aaa"


def test_a_folder_that_cannot_be_used_is_refused_and_left_as_it_is(capsys, monkeypatch):
    def refusal(folder):
        before = {file: file.read_bytes() for file in Path(folder).rglob("[!.]*.*")}
        assert main(["simulate", "--ai", "random", "--games", "1", "--save", folder]) == 2
        assert {file: file.read_bytes() for file in Path(folder).rglob("[!.]*.*")} == before
        return capsys.readouterr().err

    hand_in(Path("mine"), "Random/notes.txt")
    assert "is in the way" in refusal("mine")
    assert "is a file" in refusal("mine/Random/notes.txt")
    with open_save(Path("games")) as save:
        save.first_seed("simulate", lambda: 1)
        assert "another run" in refusal("games")
    Path("games/.seed").write_text('{"format": "mc2048-save", "version": 2, "seeds": {}}')
    assert "of a later mc2048" in refusal("games")
    save.set_sealed(True)
    monkeypatch.setenv("MC2048_HOME", "another account")
    assert "killed on another computer" in refusal("games")


def test_a_folder_of_version_1_opens(home):
    shutil.copytree(ROOT / "tests" / "fixtures" / "save-1", "games")
    home.mkdir()
    shutil.move("games/tournament.key", home)
    with open_save(Path("games")) as save:
        seed = save.first_seed("tournament", lambda: 0)
        saved = save.games_of("ada", "ada", "0123456789abcdef", seed)
        sealed, readable = saved.find(7), saved.find(8)
    assert (sealed.result[:4], sealed.forfeit.reason) == ((7, 4, 4, 3), "error")
    assert (readable.result.moves, readable.forfeit, save.changed) == (3, None, [])


def test_every_name_gives_a_file_of_its_own_on_every_system():
    names = ["Ada", "ada", "a/b", "a:b", "..", "con", "NUL.py", "x. ", "李" * 200, "Zoë Doe"]
    files = file_names(names)
    assert len({name.casefold() for name in files}) == len(names)
    assert files[4:] == ["_", "_con", "_NUL.py", "x", "李" * 33, "Zoë Doe"]
    assert (files[2][:4], file_names(names[::-1])[::-1]) == ("a_b ", files)

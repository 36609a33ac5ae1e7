import json
import os
import stat
import struct
import sys
import tempfile
import unicodedata
import zipfile
import zlib
from pathlib import Path
from random import Random

import pytest

from ai import tournament
from ai.lab.downloads import members, scratch
from ai.lab.entrants import open_entrants
from game.errors import InputError
from tests.ai.lab.downloads import (
    BOT,
    PLATFORMS,
    encrypt,
    enlarge,
    make_download,
    nested,
    working,
    write,
    zipped,
)

ADA, BO = "Ada_1_assignsubmission_file", "Bo_2_assignsubmission_file"
OTHER = BOT.replace("Player", "Other")
WHOLE = ["bot.py", "helpers.py", "order.txt"]


@pytest.fixture(autouse=True)
def temporary(tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("temporary")
    monkeypatch.setattr(tempfile, "tempdir", str(folder))
    return folder


@pytest.fixture(params=["zip", "folder"])
def download(request, tmp_path):
    """Makes a download of these files, once zipped and once unpacked."""
    if request.param == "zip":
        return lambda files: zip_of(tmp_path, files)
    return lambda files: write(tmp_path / "class", files)


def zip_of(folder, files, change=None):
    return write(folder, {"class.zip": zipped(files, change)}) / "class.zip"


def under(folder, files):
    return {f"{folder}/{name}": content for name, content in files.items()}


def rows(given, outputs=()):
    """Return each row's name with its kind of problem, or with the names of its files."""
    with open_entrants(given, outputs) as entrants:
        return {
            each.name: each.problem.kind if each.problem else [file.name for file in each.files]
            for each in entrants
        }


def contents(given):
    with open_entrants(given) as (entrant,):
        return {file.name: file.read_text("utf-8") for file in entrant.files}


@pytest.mark.parametrize("unpacked", [False, True])
@pytest.mark.parametrize("platform", PLATFORMS)
def test_thirty_students_make_thirty_rows(tmp_path, temporary, platform, unpacked):
    made = make_download(tmp_path, platform, unpacked=unpacked)
    with open_entrants(made.path) as entrants:
        assert [each.name for each in entrants] == sorted(made.names)
        assert {each.name: each.problem.kind for each in entrants if each.problem} == made.problems
        for each in entrants:
            if each.problem:
                private = [tmp_path.name, temporary.name, "assignsubmission", *made.names]
                assert not any(text in each.problem.detail for text in private)
            else:
                assert set(WHOLE) <= set(os.listdir(each.player.code.folder))
                assert each.player.name == "bot.py:Player"
    assert (len(made.names), len(made.problems), os.listdir(temporary)) == (30, 9, [])


def test_a_download_plays_and_is_never_changed(call, tmp_path):
    writer = BOT + "\nopen('order.txt', 'w').close()\nopen('log.txt', 'w').close()"
    files = {f"doe_41_9{n}_{name}": text for n, (name, text) in enumerate(working().items())}
    files |= {"doe_41_95_bot-1.py": writer, "roe_LATE_42_96_a.zip": zipped(working())}
    folder = write(tmp_path / "class", files)
    before = {path: path.read_bytes() for path in folder.iterdir()}
    ranking = json.loads(call("tournament", folder, "--games", 1, "--json"))["ranking"]
    assert {each["name"]: each["forfeits"] for each in ranking} == {"doe": 0, "roe": 0}
    assert {path: path.read_bytes() for path in folder.iterdir()} == before


def test_moodles_names(download):
    files = {
        f"{ADA}/bot.py": BOT,
        "Ada_1_assignsubmission_onlinetext/onlinetext.html": "",
        "Ada_3_assignsubmission_file_/bot.py": BOT,
        "Cy_D_4_assignsubmission_file_my_bot-1.py": BOT,
        "Cy_D_4_assignsubmission_file_helpers.py": "",
        "Di_5_assignsubmission_onlinetext_/onlinetext.html": "",
        ".NET_6_assignsubmission_file/bot.py": BOT,
        "Default group_assignsubmission_file/.DS_Store": "",
        f"._{ADA}": "",
    }
    assert rows(download(files)) == {
        "Ada (1)": ["bot.py", "onlinetext.html"],
        "Ada (3)": ["bot.py"],
        "Cy_D": ["helpers.py", "my_bot-1.py"],
        "Di": "no Python file",
        ".NET": ["bot.py"],
        "Default group": "an empty folder",
    }


def test_canvass_names(download):
    names = [
        "doejo_4100_9000_2048_bot.py",
        "doejo_LATE_4101_9001_bot-12.py",
        "de_la_o_4102_9002_my_bot_1_2_b.py",
        "team_1_4103_9003_bot.py",
        "anon_Ab3x9_9004_bot-1.py",
        "LATE_anon_12345_9005_bot.py",
        "李雷_41_9006_2048_bot.py",
        "roe_4105_text.html",
    ]
    assert rows(download(dict.fromkeys(names, BOT))) == {
        "doejo (4100)": ["2048_bot.py"],
        "doejo (4101)": ["bot.py"],
        "de_la_o": ["my_bot_1_2_b.py"],
        "team_1": ["bot.py"],
        "anon_Ab3x9": ["bot.py"],
        "anon_12345": ["bot.py"],
        "李雷": ["2048_bot.py"],
        "roe": "no Python file",
    }


@pytest.mark.parametrize(
    ("code", "given", "expected"),
    [
        ("", ["h-2.py", "h.py", "h-1.py"], {"h.py": "h-1.py"}),
        ("", ["h-1.py", "h.py"], {"h.py": "h.py"}),
        ("", ["w-1.tar.gz", "net-2048.npy"], {"w.tar.gz": "w-1.tar.gz", "net-2048.npy": None}),
        ("'w.npy', 'w-1.npy'", ["w.npy", "w-1.npy"], {"w.npy": None, "w-1.npy": None}),
        (
            "'w.npy', 'w-1.npy'",
            ["w-1-1.npy", "w-2.npy"],
            {"w.npy": "w-2.npy", "w-1.npy": "w-1-1.npy"},
        ),
        ("f'w-{n}.npy'", ["w-1.npy", "w-2.npy"], {"w-1.npy": None, "w-2.npy": None}),
        ("'*.npy'", ["w-1.npy", "w-2.npy"], {"w-1.npy": None, "w.npy": "w-2.npy"}),
        ("'h-based search'", ["h-1.py"], {"h.py": "h-1.py"}),
    ],
)
def test_canvass_endings_go_unless_they_are_the_students(tmp_path, code, given, expected):
    files = {f"doe_41_{98 + n}_{name}": f"# {name}" for n, name in enumerate(given)}
    found = contents(zip_of(tmp_path, files | {"doe_41_7_bot-3.py": BOT + code}))
    own = {name: f"# {old or name}" for name, old in expected.items()}
    assert found == own | {"bot.py": BOT + code}


def test_a_students_zip_that_the_teacher_has_unpacked_keeps_its_names(tmp_path):
    own = {"bot.py": BOT, "w-1.npy": ""}
    write(
        tmp_path, {"doe_41_9_a-1.zip": zipped(own), "doe_41_8_a-2": ""} | under("doe_41_9_a", own)
    )
    assert rows(tmp_path) == {"doe": ["bot.py", "w-1.npy", "a-2", "a.zip", "bot.py", "w-1.npy"]}


METADATA = """---
submission_1:
  :history:
  - :submitters: &team
    - :name: 'No: one'
    - :name: !binary |-
        Wm/Dqw==
  :submitters: *team
  :created_at: !ruby/object:ActiveSupport::TimeWithZone
    utc: &time 2026-03-01 10:00:00.000000000 Z
  :results:
    output: |+
      :name: Not Me

...
submission_2:
  :submitters:
  - :name: Null
  :created_at: *time
  :history:
  - :submitters:
    - :name: An Earlier Partner
submission_3:
  :submitters:
  - :name: Nothing Here
"""


def test_gradescopes_names(download):
    files = {f"submission_{n}/bot.py": BOT for n in (1, 2, 4)}
    assert rows(download(files | {"submission_metadata.yml": METADATA})) == {
        "No: one & Zoë": ["bot.py"],
        "Null": ["bot.py"],
        "Nothing Here": "an empty folder",
        "submission_4": ["bot.py"],
    }


@pytest.mark.parametrize("text", ["submission_1: [", "- a", "submission_1: 3", "[" * 5000, b"\xff"])
def test_gradescopes_damaged_list_of_names_is_refused(tmp_path, text):
    with pytest.raises(InputError, match=r"submission_metadata\.yml cannot be read"):
        rows(zip_of(tmp_path, {"submission_1/bot.py": BOT, "submission_metadata.yml": text}))


def test_a_download_that_was_unpacked_and_zipped_again(download):
    zoe = unicodedata.normalize("NFD", "Zoë_1_assignsubmission_file")
    data = unicodedata.normalize("NFD", "é.txt")
    files = {f"a/b/{zoe}/bot.py": BOT, f"a/b/{zoe}/{data}": "", f"a\\b\\{BO}\\bot.py": BOT}
    files |= {f"__MACOSX/a/b/{zoe}/._bot.py": "\0", "a/.DS_Store": "", "notes.txt": ""}
    assert rows(download(files)) == {"Bo": ["bot.py"], "Zoë": ["bot.py", "é.txt"]}


@pytest.mark.parametrize(
    ("name", "encoding", "is_repeated"),
    [("Zoë 李", "utf-8", False), ("Søren Müller", "cp850", False), ("Лев", "cp866", True)],
)
def test_names_that_are_not_marked_as_utf_8(tmp_path, name, encoding, is_repeated):
    path = f"{name}_1_assignsubmission_file/bot.py"
    raw = path.encode(encoding)

    def repeat(entry):
        field = struct.pack("<BI", 1, zlib.crc32(raw)) + path.encode()
        entry.extra = struct.pack("<HH", 0x7075, len(field)) + field

    data = zipped({"?" * len(raw): BOT}, repeat if is_repeated else None)
    write(tmp_path, {"a.zip": data.replace(b"?" * len(raw), raw)})
    assert rows(tmp_path / "a.zip") == {name: ["bot.py"]}


def test_a_stray_has_a_row_only_if_it_holds_code(download):
    files = {f"{ADA}/bot.py": BOT, f"{BO}/bot.py": BOT}
    strays = {"grades.csv": "", "pages/Ada.html": "", "by mail.zip": zipped(working())}
    strays |= {"late.py": BOT, "helpers.py": "", "the download.zip": zipped(files)}
    assert rows(download(files | strays)) == {
        "Ada": ["bot.py"],
        "Bo": ["bot.py"],
        "by mail": WHOLE,
        "late": ["helpers.py", "late.py"],
    }


def test_two_downloads_in_one_folder_both_play(download):
    files = {f"a/{ADA}/bot.py": BOT, "b.zip": zipped({f"{ADA}/bot.py": OTHER, f"{BO}/b.py": BOT})}
    assert list(rows(download(files))) == ["class/Ada", "b/Ada", "Bo"]


VENV = {"env/pyvenv.cfg": "", "env/bin/a.py": OTHER, "env/Lib/b.py": OTHER, ".git/c.py": OTHER}
EXTENDS = "from bot import Player as Base\nclass Player(Base): pass"


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"w.zip": zipped(working() | VENV)}, [*WHOLE, "w.zip"]),
        (working() | {"pyvenv.cfg": "", "bin/a.py": OTHER}, WHOLE),
        (working() | {"w.zip": zipped(working())}, [*WHOLE, *WHOLE, "w.zip"]),
        ({"bot.py": BOT, "mine.py": EXTENDS}, ["bot.py", "mine.py"]),
        ({"bot.py": BOT, "notes.py": "to do: all"}, ["bot.py", "notes.py"]),
        ({"bot.py": BOT, "mine.py": OTHER.replace(":", "")}, "a syntax error"),
        ({"bot.py": BOT, "mine.py": "import bot" + OTHER}, "several players"),
        ({"bot.py": BOT, "w.zip": zipped({"bot.py": OTHER})}, "several players"),
        (under("a", working()) | under("b", working("UP")), "several players"),
        ({"w.zip": zipped({"report.pdf": ""})}, "no Python file"),
        ({"w.rar": ""}, "an archive"),
    ],
)
def test_a_student_is_one_row(tmp_path, files, expected):
    assert rows(zip_of(tmp_path, under(ADA, files))) == {"Ada": expected}


def understate(entry):
    entry.file_size = 10


def make_a_link(entry):
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16


def say_bzip2(entry):
    entry.compress_type = zipfile.ZIP_BZIP2


def misplace(entry):
    entry.header_offset += 2**62


BAD = [
    ({"../../out.py": ""}, None, "a path leads outside"),
    ({"a\\..\\..\\.profile": ""}, None, "a path leads outside"),
    ({"w": "../.."}, make_a_link, "a link"),
    ({"w": "secret"}, encrypt, "an encrypted zip"),
    ({"w": "0"}, enlarge, "too large"),
    ({"w": "0" * 100_000}, understate, "a broken zip"),
    ({"w": "0"}, misplace, "a broken zip"),
    ({"w": "0"}, say_bzip2, "an unusual zip"),
    ({f"w{n}": "" for n in range(2000)}, None, "too large"),
    ({"w.py": "#" * 5 * 2**20}, None, "too large"),
    ({"a/" * 3000 + "w": ""}, None, "too deep"),
    (nested({"w": ""}, 4), None, "too deep"),
    ({"w": "", "w/x": ""}, None, "a name used twice"),
    ({"w" * 300: ""}, None, "cannot be read"),
]


@pytest.mark.parametrize("place", ["own zip", "platform's zip", "class's zip", "plain folder"])
@pytest.mark.parametrize(("files", "change", "kind"), BAD, ids=[kind for *_, kind in BAD])
def test_a_bad_archive_costs_one_row(tmp_path, temporary, place, files, change, kind):
    def spoil(entry):
        if change and entry.filename.rpartition("/")[2] == "w":
            change(entry)

    own = {"bot.py": BOT} | files
    if place == "own zip":
        given = zip_of(tmp_path, {f"{ADA}/w.zip": zipped(own, spoil), f"{BO}/bot.py": BOT})
    elif place == "platform's zip":
        given = zip_of(tmp_path, under(ADA, own) | {f"{BO}/bot.py": BOT}, spoil)
    elif place == "class's zip":
        own = {"w.zip": zipped(own)} if "layer3.zip" in own else own
        given = zip_of(tmp_path, under("all/Ada", own) | {"all/Bo/bot.py": BOT}, spoil)
    else:
        given = write(tmp_path, {"Ada.zip": zipped(own, spoil), "Bo/bot.py": BOT})
    with open_entrants(given) as entrants:
        problems = {each.name: each.problem for each in entrants}
        assert not [*temporary.rglob("out.py"), *temporary.rglob(".profile")]
    assert (len(problems), problems["Ada"].kind, problems["Bo"]) == (2, kind, None)
    assert "class.zip" not in problems["Ada"].detail


@pytest.mark.parametrize("start", ["/", "../", "C:\\"])
def test_a_path_that_starts_outside_is_still_its_students(tmp_path, start):
    given = zip_of(tmp_path, {f"{start}{ADA}/bot.py": BOT, f"{BO}/bot.py": BOT})
    assert rows(given) == {"Ada": "a path leads outside", "Bo": ["bot.py"]}


def test_any_damage_to_a_students_zip_is_a_row(tmp_path):
    rng, whole, files = Random(1), zipped({"a/bot.py": BOT, "é.zip": zipped({"w": "0"})}), {}
    for number in range(200):
        data = bytearray(whole)
        for _ in range(3):
            data[rng.randrange(len(data))] = rng.randrange(256)
        files[f"S{number}_1_assignsubmission_file/w.zip"] = bytes(data)
    assert len(rows(zip_of(tmp_path, files))) == 200


@pytest.mark.parametrize(("limit", "value"), [("LARGEST_INDEX", 10_000), ("MOST_ENTRIES", 300)])
def test_a_long_index_is_refused(tmp_path, monkeypatch, limit, value):
    monkeypatch.setattr(members, limit, value)
    litter = {f".git/{n}": "" for n in range(300)}
    write(tmp_path, {"ada.zip": zipped(working() | litter), "bo.zip": zipped(working())})
    assert rows(tmp_path) == {"ada": "too large", "bo": WHOLE}


@pytest.mark.skipif(sys.platform == "win32", reason="links need a privilege")
def test_no_link_of_a_download_is_followed(tmp_path):
    folder = write(tmp_path / "class", {f"{ADA}/bot.py": BOT} | under(BO, working() | VENV))
    (folder / ADA / "data").symlink_to(folder / BO)
    (folder / BO / "env/bin/python").symlink_to(sys.executable)
    assert rows(folder) == {"Ada": "a link", "Bo": WHOLE}


def test_a_broken_download_is_refused_in_one_line(tmp_path):
    write(tmp_path, {"class.zip": zipped({f"{ADA}/bot.py": BOT})[:-10]})
    with pytest.raises(InputError, match=r"^.*class\.zip is damaged.*$"):
        tournament([tmp_path / "class.zip", "random"])


def test_too_much_in_all_is_refused_before_any_is_unpacked(tmp_path):
    def inflate(entry):
        entry.file_size = 400 * 2**20

    with pytest.raises(InputError, match="5,000 MB"):
        rows(zip_of(tmp_path, {f"{n}.zip": "" for n in range(20)}, inflate))
    with pytest.raises(InputError, match="1,000 players"):
        rows(zip_of(tmp_path, {f"a_1_{n}_assignsubmission_file/b": "" for n in range(1001)}))


def test_zips_among_plain_hand_ins(download):
    files = {"ada.py": BOT, "bo.zip": zipped(under("w", working())), "cy/w.zip": zipped(working())}
    files |= {
        "di/bot.py": BOT,
        "di/data/w_1_2_a.npy": "",
        "ed/bot_1_2_final.py": BOT,
        "fay.pdf": "",
    }
    assert rows(download(files)) == {
        "ada": ["ada.py"],
        "bo": WHOLE,
        "cy": [*WHOLE, "w.zip"],
        "di": ["bot.py", "w_1_2_a.npy"],
        "ed": ["bot_1_2_final.py"],
        "fay": "no Python file",
    }


@pytest.mark.parametrize(
    ("more", "change", "expected"),
    [
        ({"train.py": "", "report.pdf": ""}, None, [*WHOLE, "report.pdf", "train.py"]),
        ({"w_1_2_a.npy": "", "z.py": EXTENDS}, None, [*WHOLE, "w_1_2_a.npy", "z.py"]),
        ({"v_1_2_a.py": "", "v_3_4_b.py": ""}, None, [*WHOLE, "v_1_2_a.py", "v_3_4_b.py"]),
        ({"../out.py": ""}, None, "a path leads outside"),
        ({}, encrypt, "an encrypted zip"),
    ],
)
def test_one_students_zip_is_one_row(tmp_path, more, change, expected):
    write(tmp_path, {"ada.zip": zipped(working() | more, change)})
    assert rows(tmp_path / "ada.zip") == {"ada": expected}


def test_plain_hand_ins_run_in_place(tmp_path, temporary):
    write(tmp_path, {"ada.py": BOT, "submission_1/bot.py": BOT, "bo_2026_03_bot.py": BOT})
    with open_entrants(tmp_path) as entrants:
        folders = [Path(each.player.code.folder) for each in entrants]
        assert (folders, os.listdir(temporary)) == (
            [tmp_path] * 2 + [tmp_path / "submission_1"],
            [],
        )


def test_outputs_in_a_download_are_no_hand_ins(tmp_path):
    write(tmp_path, {f"{ADA}/bot.py": BOT, f"{ADA}/out/a.json": "", "saved/a.py": BOT})
    outputs = [tmp_path / ADA / "out", tmp_path / "saved", tmp_path / "not yet"]
    assert rows(tmp_path, outputs) == {"Ada": ["bot.py"]}


def test_what_a_killed_run_left_is_removed_and_a_living_runs_is_not(temporary):
    dead = f"{scratch.PREFIX}0a1b2c3d"
    write(temporary, {f"{dead}.x_y/1/bot.py": "", f"{dead}.lock": "", "other.txt": ""})
    with scratch.scratch_folder() as first, scratch.scratch_folder() as second:
        assert {path for path in temporary.iterdir() if path.is_dir()} == {first, second}
    assert os.listdir(temporary) == ["other.txt"]

"""Made-up downloads of each learning platform, in which every third hand-in is broken."""

import base64
import io
import zipfile
from itertools import cycle, product
from pathlib import Path
from typing import NamedTuple

PLATFORMS = ("moodle", "canvas", "gradescope")
FIRST_NAMES = "Ada Zoë Bo Chidi Dagný Emre Farah Gus Hana Iñigo Jun Kai Lev Mira Noor Oto".split()  # noqa: SIM905
LAST_NAMES = [
    f"{start}{end}"
    for start in ("Tile", "Merge", "Slide", "Corner", "Grid", "Snake", "Four", "Row")
    for end in ("wright", "son", "ová", "by", "field", "stein", "ez", "ski")
]

# It plays only if its helper and its file of data have their own names.
BOT = """
import helpers
from ai import Decision

class Player:
    def choose(self, board):
        return Decision(next(filter(board.can_move, helpers.LIKED)))
"""
HELPERS = """
from pathlib import Path
from game import Direction

LIKED = [Direction[name] for name in Path("order.txt").read_text().split()]
"""
ORDERS = ("DOWN LEFT RIGHT UP", "LEFT UP DOWN RIGHT", "RIGHT LEFT DOWN UP", "UP DOWN LEFT RIGHT")


class MadeUpDownload(NamedTuple):
    path: Path
    names: list[str]  # of all the rows
    problems: dict[str, str]  # the kind of problem, for each name that cannot be run
    crashing: list[str]  # the names of those that run, and forfeit every game with an error


def working(order=ORDERS[0]):
    return {"bot.py": BOT, "helpers.py": HELPERS, "order.txt": order}


def zipped(files, change=None):
    """Return a zip of the files. `change` may falsify what its index says of each."""
    with zipfile.ZipFile(data := io.BytesIO(), "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            (entry := zipfile.ZipInfo()).filename = name  # as it is, and with no date
            archive.writestr(entry, content, zipfile.ZIP_DEFLATED)
        for entry in archive.infolist() if change else ():
            change(entry)
    return data.getvalue()


def encrypt(entry):
    entry.flag_bits |= 1


def enlarge(entry):
    entry.file_size = 2**30


def nested(files, zips):
    for number in range(zips):
        files = {f"layer{number}.zip": zipped(files)}
    return files


def write(folder, files):
    for name, content in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_bytes(content.encode() if isinstance(content, str) else content)
    return folder


def broken_hand_ins():
    """Return the kind of each problem, or None for a crash in play, with the files that have it."""
    return [
        (None, working() | {"bot.py": BOT.replace("helpers.LIKED", "1 / 0")}),
        ("a broken zip", {"work.zip": zipped(working())[:-30]}),
        ("a syntax error", working() | {"bot.py": BOT.replace("Player:", "Player")}),
        ("an encrypted zip", {"work.zip": zipped(working(), encrypt)}),
        ("several players", working() | {"example.py": BOT.replace("Player", "Example")}),
        ("a path leads outside", {"work.zip": zipped(working() | {"../../out.py": ""})}),
        ("a notebook", {"bot.ipynb": "{}"}),
        ("too large", {"work.zip": zipped(working(), enlarge)}),
        ("no player", working() | {"bot.py": BOT.replace("choose", "chose")}),
        ("too deep", nested(working(), 5)),
    ]


def working_hand_in(number):
    files = working(ORDERS[number % len(ORDERS)])
    litter = {"__MACOSX/work/._bot.py": "\0", "work/.git/HEAD": "", "work/venv/lib/a.py": BOT}
    in_a_folder = {f"work/{name}": text for name, text in files.items()} | litter
    shapes = [files, {"work.zip": zipped(files)}, files, {"My work.zip": zipped(in_a_folder)}]
    return [*shapes, files | {"report.pdf": "%PDF"}][number % 5]


def moodle(hand_ins):
    files = {}
    for number, (name, own) in enumerate(hand_ins.items()):
        start = f"{name}_{7000 + number}_assignsubmission"
        files |= {f"{start}_file/{file}": content for file, content in own.items()}
        if number % 4 == 0:
            files[f"{start}_onlinetext/onlinetext.html"] = "<p>Here it is.</p>"
    return files, list(hand_ins)


def canvas(hand_ins):
    files, names = {}, ["".join(reversed(name.lower().split())) for name in hand_ins]
    endings = cycle(["", "-1", "", "-2", "", "", "-0b9c1a52-7e1d-4c3a-9f60-2d8e5b7a4c11"])
    for number, (name, own, ending) in enumerate(zip(names, hand_ins.values(), endings)):
        start = f"{name}_{'LATE_' if number % 4 == 1 else ''}{41000 + number}"
        for file, content in own.items():
            files[f"{start}_{9_000_000 + len(files)}_{file.replace('.', f'{ending}.')}"] = content
    return files, names


def gradescope(hand_ins):
    files, lines = {}, ["---"]
    for number, (name, own) in enumerate(hand_ins.items()):
        folder = f"submission_{250_000_000 + number}"
        files |= {f"{folder}/{file}": content for file, content in own.items()}
        encoded = f"!binary |-\n      {base64.b64encode(name.encode()).decode()}"
        lines += [
            f"{folder}:",
            "  :submitters:",
            f"  - :name: {name if name.isascii() else encoded}",
            f"    :sid: '{number}'",
            f"    :email: student{number}@example.org",
            "  :created_at: 2026-03-01 10:00:00.000000000 Z",
            "  :score: 0.0",
            "  :history:",
            "  - :submitters:",
            "    - :name: An Earlier Partner",
            f"    :id: {number}",
        ]
    files["submission_metadata.yml"] = "\n".join(lines) + "\n"
    return {f"assignment_5550123_export/{n}": each for n, each in files.items()}, list(hand_ins)


def make_download(
    folder: Path, platform: str, students: int = 30, *, unpacked: bool = False
) -> MadeUpDownload:
    """Write a platform's zip into the folder, or else what unpacking it gives."""
    people = [f"{first} {last}" for last, first in product(LAST_NAMES, FIRST_NAMES)][:students]
    broken = dict(zip(people[2::3], cycle(broken_hand_ins())))
    hand_ins = {
        name: broken[name][1] if name in broken else working_hand_in(number)
        for number, name in enumerate(people)
    }
    files, names = {"moodle": moodle, "canvas": canvas, "gradescope": gradescope}[platform](
        hand_ins
    )
    path = folder / (platform if unpacked else f"{platform}.zip")
    write(path, files) if unpacked else write(folder, {path.name: zipped(files)})
    kinds = {name: broken[person][0] for name, person in zip(names, people) if person in broken}
    problems = {name: kind for name, kind in kinds.items() if kind}
    return MadeUpDownload(path, names, problems, [name for name in kinds if not kinds[name]])

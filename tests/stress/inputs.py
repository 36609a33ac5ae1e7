"""Fuzzed files, input past every limit, and bad arguments."""

import io
import json
import subprocess
import sys
import time
from collections.abc import Callable
from contextlib import closing, redirect_stderr
from pathlib import Path
from random import Random

from game import Game
from game.errors import MEGABYTE, InputError
from game.formats.games import read_game
from game.formats.positions import read_position
from game.formats.record import write_record
from game.storage.store import Store
from tests.common import MAIN, ROOT, played
from tests.support import new_replay, old_replay
from tests.ui.screenshot.drawing import drawn, saved
from ui.cli import main
from ui.opening import read_position_or_game

SPLINTERS = [
    *(bytes([byte]) for byte in b"\n\r\t ,;|/[]{}\"':.-0123489\0\xff"),
    *(b"null", b"true", b"1e999", b"NaN", b"9" * 5000, b"[" * 2000, b"[]", b"{}", b"-1", b"2.0"),
    *(text.encode() for text in "²٢…│\u2028"),
]
POSITION = "2 0 0 4/0 8 0 0/0 0 0 0/0 0 0 0"
NONSENSE = ["", " ", "-1", "abc", "1.5.2", "9" * 5000, "nan", "²", ",", "a\nb", "--", "\udcff"]
AI = ["--ai", "--simulations", "--depth", "--weights", "--seed"]
OPTIONS = {
    ("play",): ["--seed", "--size", "--theme", "--board", "--game"],
    ("watch",): [*AI, "--size", "--speed", "--board"],
    ("simulate",): [*AI, "--games", "--size", "--max-moves", "--jobs"],
    ("hint", POSITION): AI,
    ("train",): ["--ai", "--minutes", "--jobs", "--seed"],
    ("history",): ["--json"],
}


def mangled(data: bytes, rng: Random) -> bytes:
    for _ in range(rng.choice([1, 1, 2, 4, 12])):
        at = rng.randrange(len(data) + 1)
        insert = rng.choice([b"", rng.choice(SPLINTERS), data[at : at + rng.randrange(30)]])
        data = data[:at] + insert + data[at + rng.choice([0, 1, 1, 5]) :]
    return data


def fuzz(share: float, _home: Path, rng: Random) -> str:
    positions = [path.read_bytes() for path in sorted(ROOT.glob("tests/game/formats/positions/*"))]
    records = [write_record(played(Game.new(size, 1), 8)).encode() for size in (3, 4)]
    records += [write(played(Game.new(4, 1), 8)).encode() for write in (new_replay, old_replay)]
    readers: list[tuple[Callable[[bytes], object], list[bytes]]]
    readers = [(read_position, positions), (read_game, records)]
    picture = drawn(read_position(b"100020003"), Random(3))[0].resize((120, 120))
    pictures = [saved(picture, kind) for kind in ("PNG", "JPEG", "WEBP")]
    readers.append((read_position_or_game, pictures))
    count, refusals = round(200_000 * share), []
    for _ in range(count):
        read, samples = rng.choices(readers, [10, 10, 1])[0]
        data = mangled(rng.choice(samples), rng)
        try:
            read(data)
        except InputError as error:
            refusals.append(str(error))
    assert 0 < len(refusals) < count
    assert [text for text in refusals if len(text) > 300 or not text.isprintable()] == []
    return f"{count:,} files; {len(refusals):,} refused in one line, the rest read"


def limits(_share: float, home: Path, _rng: Random) -> str:
    import resource

    def cap() -> None:
        resource.setrlimit(resource.RLIMIT_CPU, (10, 10))
        if sys.platform == "linux":
            resource.setrlimit(resource.RLIMIT_AS, (512 * MEGABYTE,) * 2)

    def file(name: str, text: str, length: int = 0) -> str:
        with (home / name).open("w") as made:
            made.write(text)
            made.truncate(max(length, len(text)))
        return str(home / name)

    cases = [
        ["hint", "/dev/zero"],
        ["hint", file("large", POSITION, MEGABYTE + 1)],
        ["hint", file("lines", "2\n" * 500_000)],
        ["hint", file("blank", " " * 1_000_000 + "2")],
        ["hint", file("rules", ("-" * 3990 + "x\n") * 250)],
        ["hint", file("nested", "[" * 1_000_000)],
        ["hint", file("wide", json.dumps([[2] * 500] * 500))],
        ["hint", POSITION.replace("8", str(2**31))],
        ["hint", POSITION, "--simulations", "100000001"],
        ["hint", POSITION, "--depth", "7"],
        ["hint", POSITION, "--weights", "/dev/zero"],
        ["hint", POSITION, "--weights", file("weights", "mc2048-weights 2\n", 2**30)],
        ["review", "/dev/zero"],
        ["review", file("record", "{", 64 * MEGABYTE + 1)],
        ["review", file("lists", "[" + "[]," * 20_000_000 + "[]]")],
        ["review", file("replay", "4x4-1_" + "0 " * 30_000_000)],
        ["simulate", "--games", "10000001"],
        ["simulate", "--jobs", "1025"],
        ["simulate", "--seed", str(2**53)],
        ["play", "--size", "9"],
    ]
    slowest = 0.0
    for arguments in cases:
        started = time.perf_counter()
        result = subprocess.run([*MAIN, *arguments], capture_output=True, preexec_fn=cap)
        slowest = max(slowest, time.perf_counter() - started)
        assert (result.returncode, result.stderr.count(b"\n")) == (2, 1), (arguments, result.stderr)
    return f"{len(cases)} refusals within 512 MB; the slowest took {slowest:.2f} s"


def bad_arguments(_share: float, _home: Path, _rng: Random) -> str:
    cases = [
        [name, word]
        for name in ("hint", "export", "replay", "review", "learn")
        for word in NONSENSE
    ]
    for command, options in OPTIONS.items():
        cases += [[*command, option, word] for option in options for word in NONSENSE]
    for fine in (["history", "--json", "--"], ["learn", "--"]):
        cases.remove(fine)
    for arguments in cases:
        with redirect_stderr(io.StringIO()) as errors:
            assert (main(arguments), errors.getvalue().count("\n")) == (2, 1), arguments

    with closing(Store()) as store:
        store.save(played(Game.new(seed=1)))
    random_games = ["simulate", "--ai", "random", "--games", "2", "--seed", "0"]
    piped = [["history"], ["history", "--json"], ["export", "1"], ["--help"], random_games]
    for arguments in piped:
        pipe = subprocess.PIPE
        with subprocess.Popen([*MAIN, *arguments], stdout=pipe, stderr=pipe) as process:
            assert process.stdout
            assert process.stderr
            process.stdout.close()  # as `head` does, only sooner
            assert process.stderr.read() == b"", arguments
    return f"{len(cases)} bad calls got one line; {len(piped)} closed pipes got silence"

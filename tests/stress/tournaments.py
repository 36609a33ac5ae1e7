"""A class's tournament that is killed again and again."""

import json
import subprocess
import time
from pathlib import Path
from random import Random

from tests.ai.lab.downloads import make_download
from tests.common import MAIN


def resumed(share: float, home: Path, rng: Random) -> str:
    kills, students, games = max(round(10 * share), 1), max(round(30 * share), 3), 20
    download = make_download(home, "canvas", students)
    command = [*MAIN, "tournament", str(download.path), "--games", str(games), "--json"]
    saving = [*command, "--save", str(folder := home / "games")]
    in_all = games * (students - len(download.problems))
    for saved in sorted(rng.sample(range(1, in_all - games), kills)):
        with subprocess.Popen(saving, stdout=subprocess.DEVNULL) as process:
            time.sleep(rng.random())  # so that some kills come during the start
            while len(list(folder.glob("*/*.sealed"))) < saved and process.poll() is None:
                time.sleep(0.005)
            process.kill()
    ranking = json.loads(subprocess.check_output(saving))["ranking"]
    seed = str(ranking[0]["games"][0]["seed"])
    assert ranking == json.loads(subprocess.check_output([*command, "--seed", seed]))["ranking"]
    assert len(list(folder.glob("*/*.json"))) == in_all
    return f"{kills} kills; the ranking of {len(ranking)} students is that of an unbroken run"

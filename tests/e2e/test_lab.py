from tests.support import run_python

# The lab with a stand-in for each dialog, after a batch that has taken two minutes.
AFTER_A_LONG_BATCH = """
from ai.lab.games import Result
from ai.registry import Description
from game.storage.store import Store
from ui.core.players.batches import GameOptions
from ui.launcher import pages
from ui.launcher.app import Launcher
from ui.launcher.lab import Lab

asked = []
pages.boxes.ask = lambda _, question, detail: asked.append(question.split()[0])
pages.boxes.tell = lambda *_: asked.append("error")
page = Lab((launcher := Launcher(Store())).context, Description("random"), GameOptions(4))
page.lab.runs[0].games.append(Result(1, 100, 16, 20, True, 0.1))
page.lab.played_seconds = 120
page.start(), page.remove(), page.escape(), launcher.close()
for name in ("", "{folder}/none/games.csv", "{folder}/games.csv"):  # cancelled, refused, saved
    pages.ask_to_save = lambda *_: name
    assert page.winfo_exists() and page.lab.runs[0].games
    page.save_csv(), page.close()
print(*asked, page.winfo_exists())
"""


def test_a_long_batch_is_dropped_only_once_it_is_saved(display, tmp_path, monkeypatch):
    monkeypatch.setenv("DISPLAY", display)
    told = run_python(AFTER_A_LONG_BATCH.format(folder=tmp_path))
    assert told == "Start Remove Close Close Close error Close 0"

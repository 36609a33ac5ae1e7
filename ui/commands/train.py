"""`train`: a network for the expert, from nothing."""

import sys
from argparse import Namespace
from pathlib import Path

from ai.expert.player import check_playable
from ai.kernels.threads import core_count
from game.errors import InputError
from ui import charts, terminal
from ui.commands.inputs import check_writable
from ui.themes import THEMES


def train(options: Namespace) -> None:
    out: Path = options.out
    checkpoint, picture = Path(f"{out}.checkpoint"), Path(f"{out}.png")
    for path in (out, checkpoint, picture):
        check_writable(path)
    if out.exists() and not checkpoint.exists():
        raise InputError(f"{out} exists, with no checkpoint to go on from; choose another --out")
    check_playable(4)
    from ai.expert.training import loop
    from ai.expert.training.checkpoint import Progress, Training
    from ai.expert.weights import save_weights

    run = Training.load(checkpoint) if checkpoint.exists() else Training()
    seconds, threads = 60 * options.minutes, options.jobs or core_count()
    try:
        if done := run.curve[-1].seconds:
            print(f"Resuming after {done / 60:.1f} minutes.", file=sys.stderr)
        with terminal.progress_bar("Training", seconds) as advance:

            def show(now: Progress) -> None:
                advance(now.seconds, f"mean score {now.mean_score:,.0f} after {now.games:,} games")

            loop.train(run, checkpoint, seconds, threads, options.seed or 0, show)
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise
    finally:
        if (last := run.curve[-1]).games:
            save_weights(out, run.weights, run.use, last._asdict())
            points = [(point.seconds, point.mean_score) for point in run.curve]
            charts.learning_curve(points, THEMES["light"]).savefig(picture)
            print(
                f"{last.games:,} games in {last.seconds / 60:.1f} minutes; the latest scored "
                f"{last.mean_score:,.0f} on average, with no search and stopping at 16384.\n"
                f'Curve: {picture}\nWatch it: mc2048 watch --weights "{out}"'
            )

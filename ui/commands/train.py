"""`train`: a network for the expert or the coach, from nothing."""

import sys
from argparse import Namespace
from functools import partial
from pathlib import Path

from ai.coach.player import COACH_NAME
from ai.expert.player import EXPERT_NAME
from ai.kernels import check_trained_player
from ai.kernels.threads import core_count
from ai.printable import printable
from game.errors import InputError
from ui import charts, terminal
from ui.commands.outputs import Output, check_writable
from ui.core.themes import THEMES


def train(options: Namespace) -> None:
    check_trained_player(COACH_NAME if options.ai == "coach" else EXPERT_NAME, 4)
    (train_coach if options.ai == "coach" else train_expert)(options)


def train_coach(options: Namespace) -> None:
    out: Path = options.out
    weights = Output(out)
    if out.exists():
        raise InputError(f"{out} exists; choose another --out")
    from ai.coach.training.run import train

    seconds, threads = 60 * options.minutes, options.jobs or core_count()
    with terminal.progress_bar("Training", seconds) as advance:
        last, write = train(seconds, threads, options.seed or 0, advance)
    weights.save(write)
    print(
        f"{last.games:,} games and {last.moves:,} moves; the latest scored "
        f"{last.mean_score:,.0f} on average, with slips and no search.\n"
        f'Watch it: mc2048 watch --ai coach --weights "{printable(str(out))}"'
    )


def train_expert(options: Namespace) -> None:
    out: Path = options.out
    checkpoint, picture = Path(f"{out}.checkpoint"), Path(f"{out}.png")
    weights, chart = Output(out), Output(picture)
    check_writable(checkpoint)
    if out.exists() and not checkpoint.exists():
        raise InputError(f"{out} exists, with no checkpoint to go on from; choose another --out")
    from ai.expert.training import open_run, save_weights
    from ai.ntuple.training import Progress

    run = open_run(checkpoint)
    seconds, threads = 60 * options.minutes, options.jobs or core_count()
    try:
        if done := run.curve[-1].seconds:
            print(f"Resuming after {done / 60:.1f} minutes.", file=sys.stderr)
        with terminal.progress_bar("Training", seconds) as advance:

            def show(now: Progress) -> None:
                advance(now.seconds, f"mean score {now.mean_score:,.0f} after {now.games:,} games")

            run.train(seconds, threads, options.seed or 0, show, checkpoint)
    except KeyboardInterrupt:
        print("Stopped. The same command goes on from here.", file=sys.stderr)
        raise
    finally:
        if (last := run.curve[-1]).games:
            weights.save(partial(save_weights, run))
            limit = " and stopping before 16384" if run.kind.stages > 1 else ""
            points = [(point.seconds, point.mean_score) for point in run.curve]
            chart.save(partial(charts.save, charts.learning_curve(points, THEMES["light"])))
            print(
                f"{last.games:,} games in {last.seconds / 60:.1f} minutes; the latest scored "
                f"{last.mean_score:,.0f} on average, with no search{limit}.\n"
                f"Curve: {printable(str(picture))}\n"
                f'Watch it: mc2048 watch --weights "{printable(str(out))}"'
            )

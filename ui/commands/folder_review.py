"""`review FOLDER`: reviews every game in a folder, and sums them up."""

import json
import sys
from argparse import Namespace
from collections import defaultdict, deque
from collections.abc import Generator, Iterable, Iterator
from concurrent.futures import Future, wait
from contextlib import closing
from functools import cache, partial
from pathlib import Path

from ai import Player
from ai.coach.review.tally import Digest, GameGroup, ReviewTally, TalliedGame, digest_of
from ai.kernels.threads import core_count, one_thread
from ai.lab.executors import processes
from ai.review import review
from game import Board, Game
from game.errors import InputError, phrase_of
from game.words import Phrase, gettext, ngettext
from ui import terminal
from ui.commands.game_files import GameFile, files_in, read_game_file
from ui.commands.review_json import folder_as_json
from ui.core.players.choosing import judge_player
from ui.core.players.preparing import prepare_for_workers
from ui.core.wording.formatting import prints_to_stderr
from ui.core.wording.tally_report import folder_report, refusal

FILES_PER_JOB = 8  # a process takes as long to start as several reviews


class FolderReview:
    def __init__(self, options: Namespace) -> None:
        self.folder = Path(options.game)
        self.judge_on = cache(partial(judge_player, flags=vars(options)))
        self.judge_on(Board.empty(4))  # A bad option must end the command, and not blame a file.
        self.tallies: dict[GameGroup, ReviewTally] = {}
        self.left_out: dict[Phrase, list[str]] = defaultdict(list)  # files, by their cause

    def run(self) -> None:
        paths = files_in(self.folder, lambda error: self.leave_out(error.filename, error))
        places = {path: place for place, path in enumerate(paths, 1)}
        jobs = min(core_count(), len(paths) // FILES_PER_JOB)
        with (
            terminal.progress_bar(Phrase("Reviewing"), len(paths)) as advance,
            prints_to_stderr(),
            closing(digests_of(self.games_in(paths), jobs)) as digests,
        ):
            for done, (file, digest) in enumerate(digests, 1):
                self.add(file, digest)
                advance(places[file.path], ngettext("{count} game", "{count} games", done))

    def games_in(self, paths: list[Path]) -> Iterator[tuple[GameFile, Player]]:
        """Yield each game that can be reviewed, with its judge."""
        for path in paths:
            try:
                if file := read_game_file(path):
                    yield file, self.judge_on(group_of(file).board)
            except (InputError, OSError) as error:
                self.leave_out(path, error)

    def leave_out(self, path: Path | str, error: InputError | OSError) -> None:
        if isinstance(error, OSError):
            # Translators: the cause is in the operating system's words.
            error = InputError(Phrase("It cannot be read: {cause}.", cause=error.strerror))
        self.left_out[phrase_of(error)].append(str(path))

    def add(self, file: GameFile, digest: Digest) -> None:
        game, board = file.game, file.game.board
        figures = game.score, board.max_tile, game.moves, board.is_over
        row = TalliedGame(str(file.path), *figures, file.forfeit, digest.accuracy)
        group = group_of(file)
        self.tallies.setdefault(group, ReviewTally(self.judge_on(group.board))).add(row, digest)

    def report(self, as_json: bool) -> None:
        if as_json:
            print(json.dumps(folder_as_json(self.tallies, self.left_out)), flush=True)
            return
        for part in folder_report(self.tallies, self.left_out):
            if isinstance(part, str):
                print(part)
            else:
                terminal.print_table(part[0], part[1:])


def review_folder(options: Namespace) -> None:
    found = FolderReview(options)
    try:
        found.run()
    except KeyboardInterrupt:
        if found.tallies:
            print(gettext("Stopped. Only the games reviewed so far count."), file=sys.stderr)
            found.report(options.json)
        raise
    if not found.tallies:
        raise InputError(refusal(options.game, found.left_out))
    found.report(options.json)


def group_of(file: GameFile) -> GameGroup:
    start = file.game.start
    folder = str(file.path.parent) if file.player else None
    return GameGroup(file.player, folder, Board.empty(start.size, start.fours))


def digest_game(game: Game, judge: Player) -> Digest:
    return digest_of(list(review(game, judge)))


def digest_in_worker(game: Game, judge: Player) -> Digest:
    with one_thread():  # the other cores have games of their own
        return digest_game(game, judge)


def digests_of(
    games: Iterable[tuple[GameFile, Player]], jobs: int
) -> Generator[tuple[GameFile, Digest], None, None]:
    """Yield the games' digests in their order. Only a few games are read ahead."""
    if jobs <= 1:
        yield from ((file, digest_game(file.game, judge)) for file, judge in games)
        return
    running: deque[tuple[GameFile, Future[Digest]]] = deque()

    def oldest() -> tuple[GameFile, Digest]:
        file, future = running.popleft()
        while not future.done():  # On Windows, Ctrl+C is not noticed during a wait.
            wait([future], timeout=0.1)
        return file, future.result()

    with processes(jobs, prints_aside=True) as pool:
        for file, judge in games:
            prepare_for_workers([judge], file.game.start.size)
            running.append((file, pool.submit(digest_in_worker, file.game, judge)))
            if len(running) > 4 * jobs:
                yield oldest()
        while running:
            yield oldest()

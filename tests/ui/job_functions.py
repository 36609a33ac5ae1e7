"""What the tests of jobs run in other processes."""

import faulthandler
import os
import subprocess
import sys
import time

import game
from game.errors import InputError
from ui.core.desktop.jobs import start_command


def count_noisily(last):
    for number in range(1, last + 1):
        print("[1, 2", end="", flush=True)
        os.write(1, b"99\n")  # as a library in C would
        subprocess.run([sys.executable, "-c", "print(99)"], check=True)
        yield number


def where_game_is():
    yield game.__file__


def refuse():
    print("some noise first")
    raise InputError("«ça» will not do")


def crash():
    return 1 / 0


def crash_in_machine_code():
    faulthandler._sigsegv()


def run_a_command():
    command = start_command("export", 7)
    while command.is_running:
        time.sleep(0.01)
    yield command.failure


def hang():
    yield os.getpid()
    time.sleep(600)

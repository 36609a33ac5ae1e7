"""The system's Open dialog. It is Tk's, which cannot share a process with pygame on macOS."""

import atexit
import json
import subprocess
import sys

from game.errors import InputError

DIALOG = """
import json, tkinter, tkinter.filedialog
tkinter.Tk().withdraw()
print(json.dumps(tkinter.filedialog.askopenfilename(title="Open a screenshot, position or game")))
"""


class FileChooser:
    def __init__(self) -> None:
        self._dialog: subprocess.Popen[bytes] | None = None

    def open(self) -> None:
        if not self._dialog:
            command = [sys.executable, "-I", "-c", DIALOG]
            self._dialog = subprocess.Popen(
                command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL
            )
            atexit.register(self._dialog.kill)

    def choice(self) -> str | None:
        """Once, when the dialog has closed on a file."""
        if not self._dialog or self._dialog.poll() is None:
            return None
        dialog, self._dialog = self._dialog, None
        answer, _ = dialog.communicate()
        if dialog.returncode:
            raise InputError("the Open dialog cannot start; drop the file on this window instead")
        return json.loads(answer) or None

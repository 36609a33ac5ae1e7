"""Builds the app for this system: `python desktop/build.py`. It is written to `dist/`.

This file needs only Python. It installs the rest in `build/`, and goes on there.
"""

import subprocess
import sys
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
ENVIRONMENT = ROOT / "build" / f"venv-{sys.platform}"


def main() -> int:
    python = ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    print("Installing what the app needs", flush=True)
    venv.create(ENVIRONMENT, clear=True, with_pip=True)  # so that nothing else gets into the app
    steps = [
        ["pip", "install", "--quiet", "-r", "desktop/requirements.txt"],
        ["desktop.bundle"],
    ]
    for step in steps:
        if status := subprocess.call([python, "-m", *step], cwd=ROOT):
            return status
    return 0


if __name__ == "__main__":
    sys.exit(main())

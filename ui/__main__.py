"""The script that `ui.core.desktop.jobs` starts. It is also what `python -m ui` runs."""

from ui.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

"""Run mc2048 from a checkout: `python main.py`."""

from ui.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

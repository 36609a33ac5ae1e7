"""How the launcher starts its children: `python -m ui`."""

from ui.cli import main

if __name__ == "__main__":
    raise SystemExit(main())

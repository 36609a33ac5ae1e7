"""Gathers the licences of all that the app bundles, into one text."""

import re
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distributions
from pathlib import Path

from desktop.build import ROOT

TEXTS = Path(__file__).with_name("licence-texts")
LICENCE_FILE = re.compile(r"licen[cs]e|copying|notice|lgpl", re.IGNORECASE)
UNKNOWN = "No licence is known"

# The libraries that come with Python or with the system, and not in a wheel. Each pattern of file
# names has the text that it needs, or None where Python's own texts cover it or it needs none.
LIBRARIES = {
    r"python|ssl|crypto|expat|ffi|mpdec|z\b|zlib": None,
    r"sqlite|lzma": None,  # they are in the public domain
    r"api-ms-win|ucrtbase|vcruntime|msvcp|vcomp": None,  # Microsoft lets programs carry them
    r"tcl|tk": "tcl-tk",
    r"bz2|bzip2": "bzip2",
    r"blt": "blt",
    r"xft": "xft",
    r"xss": "xss",
}

INTRODUCTION = """\
mc2048 is under the MIT licence, which comes first below. The others are those of the software
that this app bundles. The source of each Python package is on the Python Package Index, under the
name and version given here. Libraries under the LGPL are files of their own, which you may replace.

pygame brings SDL, and its own copies of libraries for pictures and fonts: FreeType, HarfBuzz,
Brotli, libpng, libjpeg, libtiff and libwebp. Their licences are among Pillow's. Portions of this
software are copyright The FreeType Project, and based in part on the work of the Independent JPEG
Group.
"""


def all_licences(files: Iterable[str], libraries: Iterable[str]) -> str:
    """Return the licences for these files and native libraries, each named by where it was."""
    bundled = {Path(file) for file in files}
    packages = [each for each in distributions() if not bundled.isdisjoint(files_of(each))]
    in_wheels = {file for package in packages for file in files_of(package)}
    sections = {
        "mc2048": text_of(ROOT / "LICENSE"),
        "Clear Sans": text_of(ROOT / "ui" / "assets" / "ClearSans-LICENSE.txt"),
        "Noto Sans CJK": text_of(ROOT / "ui" / "assets" / "Chinese-LICENSE.txt"),
        f"Python {sys.version.split()[0]}": pythons_licence(),
        **{name: text_of(TEXTS / f"{name}.txt") for name in ("python-parts", "sdl", "sound")},
        **dict(library_licences(set(map(Path, libraries)) - in_wheels)),
    }
    for package in sorted(packages, key=lambda package: package.name.lower()):
        sections[f"{package.name} {package.version}"] = package_licence(package)
    line = "=" * 100
    parts = [f"{line}\n{name}\n{line}\n\n{text.strip()}\n" for name, text in sections.items()]
    return "\n\n".join([INTRODUCTION, *parts])


def library_licences(libraries: Iterable[Path]) -> Iterator[tuple[str, str]]:
    for library in sorted(libraries):
        name = library.name.lower().removeprefix("lib")
        texts = [text for pattern, text in LIBRARIES.items() if re.match(pattern, name)]
        if not texts:
            yield library.name, unknown(library.name)
        elif texts[0]:
            yield texts[0], text_of(TEXTS / f"{texts[0]}.txt")


def package_licence(package: Distribution) -> str:
    files = [file for file in files_of(package) if LICENCE_FILE.search(file.name)]
    texts = [text_of(file) for file in files if file.suffix not in (".py", ".pyc", ".html")]
    return "\n\n".join(dict.fromkeys(texts)) or unknown(package.name)


def pythons_licence() -> str:
    folders = Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix)
    files = [file for folder in folders for file in folder.glob("LICENSE*.txt")]
    return text_of(files[0]) if files else unknown("Python")


def unknown(name: str) -> str:
    """Warn, and go on: such a build is fine for one's own use, but the app's check refuses it."""
    print(f"{UNKNOWN} for {name}. Add it in desktop/licences.py before you pass this build on.")
    return f"{UNKNOWN} for {name}."


def files_of(package: Distribution) -> list[Path]:
    return [Path(file.locate()) for file in package.files or ()]


def text_of(path: Path) -> str:
    return path.read_text("utf-8", errors="replace")

"""What goes into the app, for PyInstaller. `bundle.py` runs this, and adds the rest."""

import re
import sys
from importlib.util import find_spec
from pathlib import Path

from PyInstaller.building.api import COLLECT, EXE, PYZ
from PyInstaller.building.build_main import Analysis
from PyInstaller.building.osx import BUNDLE
from PyInstaller.utils.hooks import collect_submodules, copy_metadata

from desktop.bundle import LICENCES, PACKAGES, ROOT, SOURCE
from desktop.licences import all_licences
from game.version import VERSION
from ui.core.wording.languages import LANGUAGES

ICON = str(ROOT / "desktop" / "icon.png")
COPYRIGHT = next(line for line in (ROOT / "LICENSE").read_text().splitlines() if "(c)" in line)

# A player from a file may import any of Python's modules, except these. They are for a terminal or
# for developing Python, or they bring libraries under the GPL.
LEFT_OUT = """
    antigravity crypt _crypt curses _curses _curses_panel dbm _dbm _gdbm distutils ensurepip idlelib
    lib2to3 msilib _msi nis pydoc_data readline test this turtledemo _uuid venv
""".split()  # noqa: SIM905
# Our libraries can use these, but never do for us.
LEFT_OUT += """
    setuptools pkg_resources pytest dask.array dask.dataframe scipy.stats
    numba.np.ufunc.omppool numba.np.ufunc.tbbpool
    pygame.midi pygame.pypm pygame.sndarray pygame._sdl2.mixer
""".split()  # noqa: SIM905

# Every Linux desktop has these, and its own drivers and fonts need its own versions.
OF_THE_SYSTEM = (
    r"lib(stdc\+\+|gcc_s|z|X11|Xau|Xdmcp|Xext|Xrender|xcb|bsd|md"
    r"|glib-2\.0|gthread-2\.0|pcre2-8"
    r"|fontconfig|expat|freetype|png16|brotli\w+)\.so[.\d]*"
)
# Our sounds are plain WAV files, and we have a font of our own.
UNUSED = r"(lib)?(modplug|ogg|opus|portmidi|wavpack|xmp).*\.dll|freesansbold\.ttf"
# Babel reads each of our locales on top of its language's, and that on top of the root.
LOCALES = {"root", *LANGUAGES, *(code.split("_")[0] for code in LANGUAGES)}


def ours():
    """Yield the name of each of our modules, since many are imported by a name in a string."""
    for file in SOURCE.rglob("*.py"):
        yield ".".join(file.relative_to(SOURCE).with_suffix("").parts).removesuffix(".__init__")


def pythons_own():
    for spec in filter(None, map(find_spec, sys.stdlib_module_names - set(LEFT_OUT))):
        is_package = spec.submodule_search_locations
        yield from collect_submodules(spec.name, is_no_test) if is_package else [spec.name]


def is_no_test(module):
    return not {"test", "__main__"} & set(module.split("."))


def is_wanted(entry):
    name = Path(entry[0]).name
    if Path(entry[0]).parent.name == "locale-data":  # Babel's, for over a thousand locales
        return name.removesuffix(".dat") in LOCALES or not name.endswith(".dat")
    return not (re.fullmatch(OF_THE_SYSTEM, name) or re.fullmatch(UNUSED, name))


def where_tcl_looks(entry):
    """Move Tcl's modules from where Debian keeps them, which only Debian's own Tcl knows."""
    place, *rest = entry
    return re.sub(r"^_tcl_data/tcl8/", "tcl8/8.6/", place), *rest


def windows_details(file_name):
    """Return what Explorer and the Task Manager show of a program."""
    from PyInstaller.utils.win32 import versioninfo as info

    numbers = (*map(int, re.findall(r"\d+", VERSION)[:3]), 0)
    texts = {
        **dict.fromkeys(["ProductName", "FileDescription"], "mc2048"),
        **dict.fromkeys(["ProductVersion", "FileVersion"], VERSION),
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": file_name,
    }
    in_english = info.StringTable("040904B0", [info.StringStruct(*each) for each in texts.items()])
    languages = info.VarFileInfo([info.VarStruct("Translation", [0x0409, 0x04B0])])
    return info.VSVersionInfo(
        info.FixedFileInfo(numbers, numbers), [info.StringFileInfo([in_english]), languages]
    )


found = Analysis(
    [str(ROOT / "desktop" / "start.py")],
    pathex=[str(SOURCE)],
    hiddenimports=[*ours(), *pythons_own(), *collect_submodules("loky"), "PIL._tkinter_finder"],
    datas=copy_metadata("distributed", recursive=True),  # it compares versions with a cluster's
    excludes=LEFT_OUT,
    hooksconfig={"matplotlib": {"backends": ["Agg", "pdf", "svg"]}},
    # `ui.core.players.preparing` reads the date of this file.
    module_collection_mode={"numba": "pyz+py"},
)
# Our own packages go in as the files that they are, so the app runs just as an install does.
found.pure[:] = [entry for entry in found.pure if entry[0].split(".")[0] not in PACKAGES]
our_files = [
    (str(file.relative_to(SOURCE)), str(file), "DATA")
    for file in SOURCE.rglob("*")
    if file.is_file()
]
# This hook would have matplotlib list the fonts anew in every process.
scripts = [entry for entry in found.scripts if entry[0] != "pyi_rth_mplconfig"]
files = [where_tcl_looks(entry) for entry in found.binaries + found.datas if is_wanted(entry)]

sources = [source for _, source, _ in [*found.pure, *scripts, *files]]
libraries = [source for _, source, kind in files if kind == "BINARY"]
LICENCES.write_text(all_licences(sources, libraries), "utf-8")

modules = PYZ(found.pure)


def program(name, console):
    return EXE(
        modules,
        scripts,
        name=name,
        console=console,
        exclude_binaries=True,
        icon=None if sys.platform == "linux" else ICON,
        version=windows_details(f"{name}.exe") if sys.platform == "win32" else None,
    )


programs = [program("mc2048", console=sys.platform == "linux")]
if sys.platform == "win32":  # there, a program either always has a console or never has
    programs.append(program("mc2048-console", console=True))
folder = COLLECT(*programs, files, our_files, name="mc2048")

if sys.platform == "darwin":
    BUNDLE(
        folder,
        [(LICENCES.name, str(LICENCES), "DATA")],
        name="mc2048.app",
        icon=ICON,
        version=VERSION,
        bundle_identifier="mc2048",
        info_plist={
            # macOS words its own menus and file dialogs only in the languages that an app lists.
            "CFBundleDevelopmentRegion": "en",
            "CFBundleLocalizations": [code.replace("_", "-") for code in LANGUAGES],
            "CFBundleVersion": VERSION,
            "LSApplicationCategoryType": "public.app-category.puzzle-games",
            "NSHumanReadableCopyright": COPYRIGHT,
        },
    )

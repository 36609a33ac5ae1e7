"""Makes the app and packs it. `build.py` runs this, once it has installed what is needed."""

import compileall
import lzma
import os
import platform
import shutil
import subprocess
import sys
import tarfile
from pathlib import Path
from py_compile import PycInvalidationMode

from desktop.build import ROOT
from game.version import VERSION

SYSTEM = {"win32": "windows", "darwin": "macos"}.get(sys.platform, sys.platform)
NAME = f"mc2048-{VERSION}-{SYSTEM}"
PACKAGES = ("game", "ai", "ui")
WORK = ROOT / "build" / SYSTEM
SOURCE, LICENCES = WORK / "source", WORK / "LICENCES.txt"
DIST = ROOT / "dist"
# Their makers have rewritten these packages' libraries in a way that `strip` can spoil.
NOT_STRIPPED = {"numpy", "scipy", "PIL", "pygame"}
PYINSTALLERS_SETTINGS = {
    # xz packs the modules far better if they are not packed already.
    "linux": {"PYINSTALLER_ZLIB_COMPRESSION_LEVEL": "0"},
    # macOS calls an app damaged if its seal is broken, but PyInstaller would only warn of that.
    "macos": {
        "PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR": "1",
        "PYINSTALLER_VERIFY_BUNDLE_SIGNATURE": "1",
    },
}
NO_BYTECODE = shutil.ignore_patterns("__pycache__")


def main() -> None:
    from desktop.prebuild import prebuild

    shutil.rmtree(WORK, ignore_errors=True)
    copy_source()
    print("Compiling the AIs", flush=True)
    prebuild(SOURCE / "ai" / "prebuilt")
    print("Bundling", flush=True)
    folder = bundled()
    print("Packing", flush=True)
    DIST.mkdir(exist_ok=True)
    archive = {"linux": as_tar, "windows": as_zip, "macos": as_mac_zip}[SYSTEM](folder)
    print(f"Wrote {archive.relative_to(ROOT)}: {archive.stat().st_size / 1e6:.0f} MB")


def copy_source() -> None:
    for package in PACKAGES:
        shutil.copytree(ROOT / package, SOURCE / package, ignore=NO_BYTECODE)
    # Unpacking changes the files' dates, so the bytecode must go by their contents.
    by_contents = PycInvalidationMode.CHECKED_HASH
    compileall.compile_dir(SOURCE, quiet=1, stripdir=str(SOURCE), invalidation_mode=by_contents)


def bundled() -> Path:
    """Run PyInstaller, and return the folder that a player gets."""
    places = ["--workpath", str(WORK / "pyinstaller"), "--distpath", str(WORK / "bundled")]
    command = [sys.executable, "-m", "PyInstaller", "--log-level", "ERROR", "--noconfirm", *places]
    environment = os.environ | PYINSTALLERS_SETTINGS.get(SYSTEM, {})
    subprocess.run([*command, "desktop/mc2048.spec"], cwd=ROOT, env=environment, check=True)
    folder = WORK / NAME
    if SYSTEM == "macos":
        folder.mkdir()
        (WORK / "bundled" / "mc2048.app").rename(folder / "mc2048.app")
    else:
        (WORK / "bundled" / "mc2048").rename(folder)
    if SYSTEM == "linux":
        remove_debug_symbols(folder / "_internal")
    if SYSTEM == "windows":
        # A terminal prefers a .com to an .exe, so typing mc2048 runs the one that prints.
        (folder / "mc2048-console.exe").rename(folder / "mc2048.com")
    shutil.copy(LICENCES, folder)
    shutil.copy(ROOT / "desktop" / "README.txt", folder)
    shutil.copytree(ROOT / "examples", folder / "examples", ignore=NO_BYTECODE)
    return folder


def remove_debug_symbols(folder: Path) -> None:
    """Save a tenth of the download. PyInstaller's own way would strip every library."""
    for library in folder.rglob("*.so*"):
        package = library.relative_to(folder).parts[0]
        if not (library.is_symlink() or package in NOT_STRIPPED or package.endswith(".libs")):
            subprocess.run(["strip", library], check=True)


def as_tar(folder: Path) -> Path:
    def anonymous(member: tarfile.TarInfo) -> tarfile.TarInfo:
        member.uid, member.gid, member.uname, member.gname = 0, 0, "", ""
        return member

    filters = [{"id": lzma.FILTER_LZMA2, "preset": 6}]
    if platform.machine() == "x86_64":  # it makes machine code pack better
        filters.insert(0, {"id": lzma.FILTER_X86})
    archive = DIST / f"{NAME}.tar.xz"
    with lzma.open(archive, "w", filters=filters) as file, tarfile.open(None, "w|", file) as tar:
        tar.add(folder, NAME, filter=anonymous)
    return archive


def as_zip(folder: Path) -> Path:
    # Explorer unpacks into a new folder of the archive's name, so the archive holds no other.
    return Path(shutil.make_archive(str(DIST / NAME), "zip", folder))


def as_mac_zip(folder: Path) -> Path:
    """Pack with macOS's own tool, which keeps the links that the app's signature covers."""
    archive = DIST / f"{NAME}.zip"
    subprocess.run(["ditto", "-c", "-k", "--keepParent", folder, archive], check=True)
    return archive


if __name__ == "__main__":
    main()

"""What every system's build agrees on."""

import shutil
import subprocess
from pathlib import Path

from mnemo import __version__
from mnemo.clients.launcher import CONSOLE_PROGRAM, WINDOWED_PROGRAM

__all__ = ["CONSOLE_PROGRAM", "WINDOWED_PROGRAM"]

NAME = "Mnemo"
VERSION = __version__
DESCRIPTION = "One private, lasting memory for your AI coding assistants"
PYTHON = "3.11"
RELEASE_PYTHON = (f"python={PYTHON}", "libsqlite>=3.51.3")
"""From conda-forge, where SQLite is a package of its own, so one without the WAL bug can be had."""

HERE = Path(__file__).resolve().parent
ROOT = HERE.parent
BUILD = ROOT / "build"
DIST = ROOT / "dist"
CONSTRAINTS = HERE / "constraints.txt"
COPYRIGHT = next(
    line for line in (ROOT / "LICENSE").read_text("utf-8").splitlines() if "Copyright" in line
)


def run(*command: str | Path, capture: bool = False) -> str:
    """Run a tool in the repository, and end the build if it is missing or fails."""
    try:
        done = subprocess.run(
            command, cwd=ROOT, stdout=subprocess.PIPE if capture else None, encoding="utf-8"
        )
    except FileNotFoundError:
        raise SystemExit(f"{command[0]} is not installed. See docs/releasing.md.") from None
    if done.returncode:
        said = f"\n{done.stdout}" if capture else ""
        raise SystemExit(f"{' '.join(map(str, command))} ended with code {done.returncode}{said}")
    return done.stdout or ""


def conda_create(prefix: Path, *arguments: str) -> None:
    shutil.rmtree(prefix, ignore_errors=True)
    channel = ("--override-channels", "--channel", "conda-forge")
    run("micromamba", "create", "--yes", "--quiet", "--prefix", prefix, *channel, *arguments)


def install_pinned(*arguments: str | Path) -> None:
    """Install this checkout and PyInstaller. `arguments` say where, and may name more packages."""
    pinned = ("--constraints", CONSTRAINTS.relative_to(ROOT), "--exact")
    fresh = ("--reinstall-package", "mnemo-desktop")
    run("uv", "pip", "install", "--quiet", *pinned, *fresh, *arguments, ".", "pyinstaller")


def model_folder() -> Path:
    """The converted model, which is downloaded if this computer lacks it."""
    from mnemo.model.source import Model

    model = Model("auto")
    model.fetch()
    return model.folder

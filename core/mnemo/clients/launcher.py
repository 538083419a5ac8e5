"""A path to this installation that will still work tomorrow.

Assistants and login items start Mnemo without the user's PATH, long after the path was written.
"""

import os
import sys
import sysconfig
from pathlib import Path

from mnemo.errors import MnemoError
from mnemo.home import Home

CONSOLE_PROGRAM = "mnemo"
WINDOWED_PROGRAM = "mnemo-app"
# uv and pipx mark their caches with this file. uv also puts one in every environment it makes.
CACHE_MARK = "CACHEDIR.TAG"


def _on_disk_image(folder: Path) -> bool:
    if sys.platform == "darwin":
        return "AppTranslocation" in folder.parts or (
            folder.is_relative_to("/Volumes") and bool(os.statvfs(folder).f_flag & os.ST_RDONLY)
        )
    return False


def _frozen_folder() -> Path:
    folder = Path(sys.executable).parent
    if _on_disk_image(folder):
        raise MnemoError(
            "Mnemo is running from its disk image or a temporary copy, whose path will not last. "
            "Drag Mnemo to Applications and open it from there."
        )
    return folder


def _script_folders() -> list[Path]:
    if any((folder / CACHE_MARK).is_file() for folder in Path(sys.prefix).resolve().parents):
        raise MnemoError(
            f"Mnemo is running from a cache ({sys.prefix}), whose path will not last. "
            "Install it with `uv tool install` instead of running it with uvx."
        )
    schemes = (sysconfig.get_default_scheme(), sysconfig.get_preferred_scheme("user"))
    return [Path(sysconfig.get_path("scripts", scheme)) for scheme in schemes]


def lasting_program(*, windowed: bool = False) -> Path:
    """The console program, or the windowed one where there is one. Refuses a passing location."""
    frozen = getattr(sys, "frozen", False)
    name = WINDOWED_PROGRAM if frozen and windowed else CONSOLE_PROGRAM
    if sys.platform == "win32":
        name += ".exe"
    folders = [_frozen_folder()] if frozen else _script_folders()
    for folder in folders:
        if (folder / name).is_file():
            return folder / name
    raise MnemoError(f"Cannot find the program {folders[0] / name}. Install Mnemo again.")


def home_environment(home: Home) -> dict[str, str]:
    """What a started program needs in its environment to use this data folder."""
    return {} if home.path == Path.home() / ".mnemo" else {"MNEMO_HOME": str(home.path)}

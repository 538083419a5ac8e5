"""The Linux archive: the frozen folder, with a menu entry and the script that registers it."""

import platform
import shutil
import tarfile
from pathlib import Path

from product import HERE, NAME, VERSION

ICON = "mnemo.png"


def _owned_by_nobody(member: tarfile.TarInfo) -> tarfile.TarInfo:
    """tar, run as root, would give the files to whoever has the builder's number."""
    member.uid = member.gid = 0
    member.uname = member.gname = ""
    return member


def package(work: Path, output: Path) -> Path:
    folder = output / NAME
    for file in (work / ICON, HERE / "mnemo.desktop", HERE / "add-to-menu.sh"):
        shutil.copy(file, folder)
    archive = output / f"{NAME}-{VERSION}-linux-{platform.machine()}.tar.gz"
    with tarfile.open(archive, "w:gz", compresslevel=6) as tar:
        tar.add(folder, NAME, filter=_owned_by_nobody)
    return archive

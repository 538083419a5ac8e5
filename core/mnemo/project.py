"""Which project a folder belongs to. It reads `.git`: running git flashes a console on Windows."""

import os
from contextlib import suppress
from pathlib import Path, PureWindowsPath


def project_of(folder: str | Path) -> str:
    """The main work tree of the repository around `folder`, else the folder itself."""
    start = Path(folder).expanduser().resolve()
    for parent in (start, *start.parents):
        marker = parent / ".git"
        with suppress(OSError):
            if marker.is_dir():
                return str(parent)
            if marker.is_file():
                return str(_main_work_tree(marker))
    return str(start)


def _main_work_tree(marker: Path) -> Path:
    private = marker.parent / os.fsdecode(marker.read_bytes()).removeprefix("gitdir:").strip()
    pointer = private / "commondir"
    if not pointer.is_file():  # A submodule is a repository of its own.
        return marker.parent
    common = (private / os.fsdecode(pointer.read_bytes()).strip()).resolve()
    return common.parent if common.name == ".git" else common


def client_folder() -> str:
    """Where the assistant that started this process is working."""
    workspace = os.environ.get("WORKSPACE_FOLDER_PATHS", "").split(",")[0]
    try:
        return os.environ.get("CLAUDE_PROJECT_DIR") or workspace or str(Path.cwd())
    except FileNotFoundError:  # The working folder has been deleted.
        return str(Path.home())


def project_name(project: str) -> str:
    """A project's last folder, whichever system wrote the path."""
    return PureWindowsPath(project).name or project

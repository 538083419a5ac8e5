"""Replacing a file so that a crash leaves either the old one or the new one."""

import os
import shutil
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from mnemo.errors import MnemoError


@contextmanager
def replacing(path: Path) -> Iterator[Path]:
    """Yield a scratch path that becomes `path` when the block succeeds.

    A symlink is followed and permissions are kept; a new file is its owner's alone.
    """
    target = path.resolve()
    handle, name = tempfile.mkstemp(dir=target.parent, prefix=f".{target.name}.", suffix=".tmp")
    os.close(handle)
    scratch = Path(name)
    try:
        yield scratch
        with scratch.open("rb+") as written:
            os.fsync(written.fileno())
        if target.exists():
            shutil.copymode(target, scratch)
        scratch.replace(target)
    finally:
        scratch.unlink(missing_ok=True)


def write_atomically(path: Path, data: bytes) -> None:
    with replacing(path) as scratch:
        scratch.write_bytes(data)


LIVE_DATABASES: set[Path] = set()
"""The stores that this process has opened."""


def check_not_live(path: Path) -> None:
    """Call before opening or replacing a file that a user named.

    On POSIX, closing any descriptor of a file drops the whole process's locks on it. SQLite relies
    on those, and other processes would then discard commits that had been acknowledged.
    """
    for database in tuple(LIVE_DATABASES):
        for suffix in ("", "-wal", "-shm"):
            with suppress(OSError):
                if path.samefile(f"{database}{suffix}"):
                    raise MnemoError(f"{path} is Mnemo's live store; use a backup or an export")

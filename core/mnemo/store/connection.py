"""Opening the file, and saying in the user's words why SQLite failed."""

import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from mnemo.errors import BusyError, DamagedStoreError, MnemoError
from mnemo.text.tokens import fold

WRITE_WAIT_S = 60.0
_OPTIONS: dict[str, Any] = {
    "timeout": WRITE_WAIT_S,
    "isolation_level": None,
    "check_same_thread": False,
}
_NO_ROOM_FOR_INDEX = (sqlite3.SQLITE_IOERR_SHMOPEN, sqlite3.SQLITE_IOERR_SHMSIZE)


class ReadOnly(sqlite3.Connection):
    """It keeps the log's index in memory, so it needs no room on the disk. A connection that the
    same process opens meanwhile shares that index, and can never write."""


def connect(path: Path, *, durable: bool = True, reading: bool = False) -> sqlite3.Connection:
    """With `durable`, a commit has reached the disk when it returns. For `reading`, a full disk
    gives a `ReadOnly`."""
    try:
        return _prepared(sqlite3.connect(path, **_OPTIONS), durable)
    except sqlite3.OperationalError as error:
        if not reading or error.sqlite_errorcode not in _NO_ROOM_FOR_INDEX:
            raise
    uri = f"{path.resolve().as_uri()}?mode=ro&readonly_shm=1"
    return _prepared(sqlite3.connect(uri, uri=True, factory=ReadOnly, **_OPTIONS), durable)


def _prepared(db: sqlite3.Connection, durable: bool) -> sqlite3.Connection:
    try:
        db.execute("PRAGMA foreign_keys = ON")
        db.execute(f"PRAGMA synchronous = {'FULL' if durable else 'NORMAL'}")
        db.execute("PRAGMA fullfsync = ON")  # Plain fsync stops at the drive's cache on macOS.
        db.execute("PRAGMA journal_size_limit = 16000000")
        db.create_function("fold", 1, fold, deterministic=True)
    except sqlite3.Error:
        db.close()
        raise
    return db


def wal_fault() -> str | None:
    """A warning if this Python's SQLite has https://sqlite.org/wal.html#walresetbug."""
    version = sqlite3.sqlite_version_info
    if version >= {(3, 44): (3, 44, 6), (3, 50): (3, 50, 7)}.get(version[:2], (3, 51, 3)):
        return None
    return (
        f"SQLite {'.'.join(map(str, version))} has the WAL-reset bug, a rare race between "
        "processes that can lose saved changes. It is fixed in 3.51.3, 3.50.7 and 3.44.6."
    )


@contextmanager
def waiting(db: sqlite3.Connection, seconds: float) -> Iterator[None]:
    """Wait only so long for a lock, within this block."""
    (usual,) = db.execute("PRAGMA busy_timeout").fetchone()
    db.execute(f"PRAGMA busy_timeout = {int(seconds * 1000)}")
    try:
        yield
    finally:
        db.execute(f"PRAGMA busy_timeout = {usual}")


def damaged(path: Path, cause: object) -> DamagedStoreError:
    return DamagedStoreError(
        f"The database {path} is damaged ({cause}). It has not been changed. "
        "`mnemo restore` lists the backups; restoring one sets the damaged file aside."
    )


def _in_plain_words(error: sqlite3.Error, path: Path) -> MnemoError | None:
    match getattr(error, "sqlite_errorcode", 0) & 0xFF:
        case sqlite3.SQLITE_BUSY | sqlite3.SQLITE_LOCKED:
            return BusyError(f"Another program keeps {path} locked. Nothing was saved; try again.")
        case sqlite3.SQLITE_CORRUPT | sqlite3.SQLITE_NOTADB:
            return damaged(path, error)
        case sqlite3.SQLITE_FULL:
            return MnemoError(f"The disk that holds {path} is full. Nothing was saved or lost.")
        case sqlite3.SQLITE_IOERR:
            return MnemoError(f"Cannot write {path}: the disk is full or failing ({error}).")
        case sqlite3.SQLITE_READONLY | sqlite3.SQLITE_CANTOPEN | sqlite3.SQLITE_PERM:
            return MnemoError(f"Cannot write {path}: it or its folder is read-only or missing.")
    return None


@contextmanager
def plain_errors(path: Path) -> Iterator[None]:
    try:
        yield
    except sqlite3.Error as error:
        if plain := _in_plain_words(error, path):
            raise plain from error
        raise
    except OSError as error:
        raise MnemoError(f"Cannot use {error.filename or path}: {error.strerror}") from error


def check_integrity(db: sqlite3.Connection, path: Path) -> None:
    (verdict,) = db.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, " ".join(verdict.split()))

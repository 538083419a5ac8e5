"""Transactions on the store, for any thread, beside any number of other processes."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from filelock import FileLock

from mnemo.errors import BusyError, MnemoError
from mnemo.home import Home
from mnemo.store import backups, schema
from mnemo.store.connection import WRITE_WAIT_S, connect, damaged, plain_errors

BOOKKEEPING_WAIT_S = 0.02


@dataclass
class _Transaction:
    db: sqlite3.Connection
    writing: bool
    on_rollback: list[Callable[[], None]] = field(default_factory=list)


class Database:
    """A transaction opened inside another on the same thread joins it."""

    def __init__(self, home: Home, now: float) -> None:
        self.path = home.database
        self._thread = threading.local()
        self._writer = threading.Lock()  # Threads queue here; SQLite would make them poll.
        self._idle: dict[bool, list[sqlite3.Connection]] = {True: [], False: []}
        self._closed = False
        home.create()
        with plain_errors(self.path):
            _make_current(home, now)

    @property
    def _open(self) -> _Transaction | None:
        return getattr(self._thread, "transaction", None)

    @property
    def reading(self) -> bool:
        """This thread is inside a read, which cannot become a write."""
        return bool(self._open and not self._open.writing)

    @contextmanager
    def read(self) -> Iterator[sqlite3.Connection]:
        """One snapshot, which no writer can block."""
        if self._open:
            yield self._open.db
            return
        with self._transaction(writing=False) as db:
            yield db

    @contextmanager
    def write(self, *, bookkeeping: bool = False) -> Iterator[sqlite3.Connection]:
        """All or nothing, and on the disk when the block ends.

        A search's `bookkeeping` must not slow the search: it raises BusyError instead of waiting,
        is not flushed to the disk, and leaves the revision, and so every cache, as it is.
        """
        if self._open:
            assert self._open.writing, "a read cannot become a write"
            yield self._open.db
            return
        if not self._writer.acquire(timeout=BOOKKEEPING_WAIT_S if bookkeeping else WRITE_WAIT_S):
            raise BusyError("Mnemo is busy with a long write. Nothing was saved; try again.")
        try:
            with self._transaction(writing=True, durable=not bookkeeping) as db:
                schema.checked_format(db)
                changes = db.total_changes
                yield db
                if not bookkeeping and db.total_changes != changes:
                    db.execute("UPDATE state SET revision = revision + 1")
        finally:
            self._writer.release()

    def check_writable(self) -> None:
        """Raise BusyError, without waiting, if another process is writing."""
        if not self._open:
            with self._writer, self._transaction(writing=True, durable=False):
                pass

    def on_rollback(self, forget: Callable[[], None]) -> None:
        """For whoever remembers what it read inside a write that may yet fail."""
        if self._open and self._open.writing:
            self._open.on_rollback.append(forget)

    @contextmanager
    def _transaction(self, *, writing: bool, durable: bool = True) -> Iterator[sqlite3.Connection]:
        with self.connection(durable=durable) as db:
            db.execute("BEGIN IMMEDIATE" if writing else "BEGIN")
            transaction = self._thread.transaction = _Transaction(db, writing)
            try:
                yield db
                db.commit()
            except BaseException:
                db.rollback()
                for forget in transaction.on_rollback:
                    forget()
                raise
            finally:
                self._thread.transaction = None

    @contextmanager
    def connection(self, *, durable: bool = True) -> Iterator[sqlite3.Connection]:
        """A connection outside any transaction."""
        if self._closed:
            raise MnemoError("The memory has been closed")
        with plain_errors(self.path):
            try:
                db = self._idle[durable].pop()
            except IndexError:
                wait = WRITE_WAIT_S if durable else BOOKKEEPING_WAIT_S
                db = connect(self.path, durable=durable, wait=wait)
            try:
                yield db
            finally:
                self._idle[durable].append(db)
                if self._closed:
                    self.close()

    def close(self) -> None:
        self._closed = True
        for idle in self._idle.values():
            while idle:
                idle.pop().close()


def _make_current(home: Home, now: float) -> None:
    """Create or migrate the file. An up-to-date one is only read, so no lock can delay this."""
    path = home.database
    if backups.listed(home) and not (path.exists() and path.stat().st_size):
        raise damaged(path, "it is empty or missing")
    if not path.exists():
        path.touch(0o600)
    with closing(connect(path)) as db:
        if schema.checked_format(db) == schema.FORMAT and _journal(db) == "wal":
            db.execute("SELECT revision FROM state").fetchone()
            return
    with FileLock(home.path / "migration.lock"), closing(connect(path)) as db:
        db.execute("BEGIN IMMEDIATE")
        if schema.checked_format(db) < schema.FORMAT:
            if db.execute("SELECT 1 FROM sqlite_master").fetchone():
                backups.create(home, "migration", now)
            schema.migrate(db, now)
        db.commit()
        db.execute("PRAGMA journal_mode = WAL")
    path.chmod(0o600)


def _journal(db: sqlite3.Connection) -> str:
    return str(db.execute("PRAGMA journal_mode").fetchone()[0])

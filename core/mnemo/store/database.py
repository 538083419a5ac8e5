"""Transactions on the store, for any thread, beside any number of other processes."""

import sqlite3
import threading
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass, field

from mnemo.errors import BusyError
from mnemo.home import Home
from mnemo.store import schema
from mnemo.store.connection import WRITE_WAIT_S
from mnemo.store.pool import BOOKKEEPING_WAIT_S, Pool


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
        self._pool = Pool(home, now)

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
        with self._pool.connection(durable=durable, writing=writing) as db:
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

    def connection(self, *, durable: bool = True) -> AbstractContextManager[sqlite3.Connection]:
        """A connection outside any transaction."""
        return self._pool.connection(durable=durable)

    def close(self) -> None:
        self._pool.close()

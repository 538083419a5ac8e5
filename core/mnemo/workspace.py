"""One open store with what works on it, and the transaction through which facts change."""

import math
import sqlite3
import threading
import time
from collections import deque
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass

from mnemo import trust
from mnemo.errors import MnemoError, NotFoundError
from mnemo.facts import Fact
from mnemo.home import Home
from mnemo.model.source import Model
from mnemo.search.cache import Cache, Metrics
from mnemo.search.searcher import Searcher
from mnemo.settings import Settings
from mnemo.store import facts
from mnemo.store.database import Database
from mnemo.store.history import Stamp

MNEMO = "mnemo"
"""The client named in history for what the rules do."""
POSTPONED_NOTES = 1_000
QUIET_S = 2.0


@dataclass(frozen=True)
class Transaction:
    """One write transaction: by whom, when, and as part of which run."""

    db: sqlite3.Connection
    now: float
    client: str
    decay: bool
    run: int | None = None

    def stamp(self, cause: str) -> Stamp:
        return Stamp(self.now, cause, self.client, self.run)

    def settle(self, fact: Fact) -> Fact:
        """Apply the decay that is due, so that no event's result depends on when jobs ran."""
        due = trust.settled(fact, self.now, decay=self.decay)
        if due is fact:
            return fact
        return facts.save(self.db, fact, due, Stamp(self.now, "decayed", MNEMO))

    def fact(self, fact_id: int) -> Fact:
        return self.settle(facts.get(self.db, fact_id))

    def live(self, fact_id: int) -> Fact:
        fact = self.fact(fact_id)
        if fact.trashed_at is not None:
            raise NotFoundError(f"fact_id {fact_id} not found: it is in the trash")
        return fact

    def save(self, old: Fact, new: Fact, cause: str) -> Fact:
        return facts.save(self.db, old, new, self.stamp(cause))


class Workspace:
    def __init__(self, home: Home, settings: Settings, clock: Callable[[], float]) -> None:
        self.home = home
        self.settings = settings
        self.clock = clock
        self.database = Database(home, clock())
        self.model = Model(settings.model_choice)
        self.searcher = Searcher(self.database)
        self.cache = Cache()
        self.metrics = Metrics()
        self.unrecorded_failures: dict[str, str] = {}
        """By job: a full disk also keeps a failure from being stored."""
        self._notes: deque[tuple[float, str, Callable[[Transaction], None]]] = deque(
            maxlen=POSTPONED_NOTES
        )
        self._last_request = -math.inf
        self.notes_waiting: threading.Event | None = None
        """Set by the scheduler when it takes over the writing of notes."""

    @contextmanager
    def transaction(self, client: str, run: int | None = None) -> Iterator[Transaction]:
        self.write_notes()
        with self.database.write() as db:
            yield Transaction(db, self.clock(), client, self.settings.decay, run)

    @contextmanager
    def snapshot(self) -> Iterator[sqlite3.Connection]:
        """A read that shows what earlier searches counted."""
        self.write_notes()
        with self.database.read() as db:
            yield db

    def note(
        self, client: str, bookkeeping: Callable[[Transaction], None], *, urgent: bool = False
    ) -> None:
        """Record what a read did, without ever waiting for the write lock.

        A server answers first and writes its notes at the next lull, or before whatever could
        show them.
        """
        self._notes.append((self.clock(), client, bookkeeping))
        waiting = self.notes_waiting
        if urgent or not waiting:
            self.write_notes()
        if waiting:
            waiting.set()

    @property
    def unwritten_notes(self) -> int:
        return len(self._notes)

    def write_notes(self) -> None:
        if not self._notes or self.database.reading:
            return
        with suppress(MnemoError), self.database.write(bookkeeping=True) as db:
            while self._notes:
                at, client, bookkeeping = self._notes.popleft()
                bookkeeping(Transaction(db, at, client, self.settings.decay))

    def mark_request(self) -> None:
        self._last_request = time.monotonic()

    @property
    def idle_s(self) -> float:
        """Since the last search or addition; background work keeps out of their way."""
        return time.monotonic() - self._last_request

    @property
    def quiet(self) -> bool:
        return self.idle_s >= QUIET_S

    def close(self) -> None:
        self.write_notes()
        self.searcher.close()
        self.database.close()

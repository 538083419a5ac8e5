"""The daily jobs. The database records what has run, so any process may run what is due."""

import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import datetime, timedelta

from filelock import FileLock, Timeout

from mnemo.errors import CancelledError, MnemoError
from mnemo.facts import DAY, Progress
from mnemo.jobs import learning
from mnemo.store import backups, history, state, text_index
from mnemo.store.state import JobRecord
from mnemo.workspace import Workspace
from mnemo.write import conflicts, indexing
from mnemo.write.indexing import quietly

PRUNE_BATCH = 500
log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Schedule:
    last_run: float | None
    """Of decay and learning."""
    next_run: float
    failures: dict[str, str]
    """The message of each job whose last try failed."""


class Jobs:
    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._unrecorded: dict[str, str] = {}  # A full disk also keeps failures from being stored.

    def _due_times(self) -> tuple[float, float]:
        """The latest time at which the jobs fell due, and the next, by the local clock."""
        now = datetime.fromtimestamp(self._space.clock())
        today = now.replace(hour=self._space.settings.job_hour, minute=0, second=0, microsecond=0)
        latest = today if today <= now else today - timedelta(days=1)
        return latest.timestamp(), (latest + timedelta(days=1)).timestamp()

    def _records(self) -> dict[str, JobRecord]:
        with self._space.database.read() as db:
            return state.jobs(db)

    def schedule(self) -> Schedule:
        records = self._records()
        failures = {name: record.error for name, record in records.items() if record.error}
        last_run = records.get("learn", JobRecord()).ran_at
        return Schedule(last_run, self._due_times()[1], failures | self._unrecorded)

    def learn(self, progress: Progress = quietly, *, dry_run: bool = False) -> learning.Learned:
        """Apply the decay and learning that are due, whatever the hour."""
        learned = learning.learn(self._space, progress, dry_run=dry_run)
        if not dry_run:
            self._record("learn", JobRecord(self._space.clock()))
        return learned

    def index(self, progress: Progress = quietly) -> int:
        """Complete every index; returns how many facts were encoded."""
        indexing.index_text(self._space, progress)
        return indexing.index_meaning(self._space, progress)

    def warm_up(self) -> None:
        """Load the model and the vectors, so that the first search need not."""
        encoder = self._space.model.encoder()
        with self._space.database.read() as db:
            self._space.searcher.catch_up(db, encoder)

    def sweep(self, progress: Progress = quietly) -> int:
        """Look for conflicts among facts not yet compared; returns how many those were."""
        indexing.index_text(self._space)
        return conflicts.sweep(self._space, progress)

    def run_due(self, progress: Progress = quietly) -> list[str]:
        """Returns the names of the jobs that were tried. One that fails stays due."""
        daily: dict[str, Callable[[Progress], object]] = {
            "backup": self._back_up,
            "learn": self.learn,
            "prune": self._prune,
        }
        with self._space.database.read() as db:
            if not text_index.size(db):
                return []
        self._space.write_notes()
        with suppress(Timeout), FileLock(self._space.home.path / "jobs.lock", timeout=0):
            records = self._records()
            since, now = self._due_times()[0], self._space.clock()
            # A run that seems to lie in the future means that the clock was set back.
            due = [
                name
                for name in daily
                if not since <= (records.get(name, JobRecord()).ran_at or 0) <= now
            ]
            for name in due:
                if self.attempt(name, daily[name], progress):
                    self._record(name, JobRecord(now))
            return due
        return []

    def attempt(self, name: str, job: Callable[[Progress], object], progress: Progress) -> bool:
        """Run a job, keeping its failure for the user to see until it next succeeds."""
        error = None
        try:
            job(progress)
        except CancelledError:
            raise
        except Exception as failure:
            log.error(
                "The %s job failed: %s", name, failure, exc_info=not isinstance(failure, MnemoError)
            )
            error = str(failure) or repr(failure)
        self._unrecorded.pop(name, None)
        try:
            record = self._records().get(name, JobRecord())
            if record.error != error:
                self._record(name, JobRecord(record.ran_at, error))
        except MnemoError as failure:
            self._unrecorded[name] = error or str(failure)
        return error is None

    def _record(self, name: str, record: JobRecord) -> None:
        with self._space.database.write() as db:
            state.save_job(db, name, record)

    def _back_up(self, _: Progress) -> None:
        space = self._space
        backups.create(space.home, "daily", space.clock(), space.settings.daily_backups)

    def _prune(self, progress: Progress) -> None:
        database = self._space.database
        with database.read() as db:
            overgrown = history.overgrown(db)
        for start in range(0, len(overgrown), PRUNE_BATCH):
            progress(start, len(overgrown))
            with database.write() as db:
                history.prune(db, overgrown[start : start + PRUNE_BATCH])
        with database.write() as db:
            state.prune_receipts(db, self._space.clock() - DAY)

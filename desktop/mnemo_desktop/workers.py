"""Work off the GUI thread, with its result or its error delivered on it.

Callbacks stay on the GUI thread from start to end, and are dropped once their owner is gone.
"""

import logging
import threading
from collections.abc import Callable
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, TypeVar

from PySide6.QtCore import QObject, Qt, Signal
from shiboken6 import isValid

from mnemo.errors import CancelledError, MnemoError
from mnemo.facts import Progress
from mnemo_desktop.messages import translated

T = TypeVar("T")
Failed = Callable[[MnemoError], object]
Lane = tuple[QObject, str]
log = logging.getLogger(__name__)


class Task(QObject):
    """Long work that reports its progress and stops at its next report once cancelled."""

    progressed = Signal(int, int)

    def __init__(self) -> None:
        super().__init__()
        self._cancelled = threading.Event()

    def cancel(self) -> None:
        self._cancelled.set()

    def report(self, done: int, total: int) -> None:
        if self._cancelled.is_set():
            raise CancelledError("Cancelled")
        self.progressed.emit(done, total)


@dataclass(frozen=True)
class _Job:
    owner: QObject
    work: Callable[[], Any]
    done: Callable[[Any], object] | None
    failed: Failed | None
    lane: Lane | None = None
    task: Task | None = None
    patient: bool = False


class Workers(QObject):
    failed = Signal(QObject, str)
    """The owner and the message of an error for which no `failed` was given."""
    wrote = Signal()
    _finished = Signal(object)

    def __init__(self) -> None:
        super().__init__()
        self._readers = ThreadPoolExecutor(4, "reading")
        self._writer = ThreadPoolExecutor(1, "writing")
        self._long = ThreadPoolExecutor(3, "task")
        self._running: dict[Future[Any], _Job] = {}
        self._next: dict[Lane, _Job | None] = {}
        self._stopped = False
        self._finished.connect(self._deliver, Qt.ConnectionType.QueuedConnection)

    @property
    def idle(self) -> bool:
        return not self._running

    def read(
        self,
        owner: QObject,
        key: str,
        work: Callable[[], T],
        done: Callable[[T], object],
        failed: Failed | None = None,
        *,
        patient: bool = False,
    ) -> None:
        """Of an owner's reads with one key, one runs at a time and only the newest answers.

        A `patient` one lets the running read answer first: under steady writes, a slow read that
        each refresh overtook would never be shown.
        """
        lane = (owner, key)
        waiting = self._next.get(lane)
        job = _Job(
            owner, work, done, failed, lane, None, patient and (not waiting or waiting.patient)
        )
        if lane in self._next:
            self._next[lane] = job
        else:
            self._next[lane] = None
            self._submit(self._readers, job)

    def write(
        self,
        owner: QObject,
        work: Callable[[], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
    ) -> None:
        """Writes run in the order given, and none is skipped, not even by quitting."""
        self._submit(self._writer, _Job(owner, work, done, failed))

    def start(
        self,
        owner: QObject,
        work: Callable[[Progress], T],
        done: Callable[[T], object] | None = None,
        failed: Failed | None = None,
    ) -> Task:
        """Run long work beside the reads and writes. Cancelling it fails with CancelledError."""
        task = Task()
        job = _Job(owner, lambda: work(task.report), done, failed, task=task)
        self._submit(self._long, job)
        return task

    def stop(self) -> None:
        """Cancel what can be, and wait for the rest. No callback runs afterwards."""
        self._stopped = True
        for job in self._running.values():
            if job.task:
                job.task.cancel()
        self._readers.shutdown(cancel_futures=True)
        self._long.shutdown(cancel_futures=True)
        self._writer.shutdown()

    def _submit(self, pool: ThreadPoolExecutor, job: _Job) -> None:
        if not self._stopped:
            future = pool.submit(job.work)
            self._running[future] = job
            future.add_done_callback(self._finished.emit)

    def _deliver(self, future: Future[Any]) -> None:
        job = self._running.pop(future)
        if self._stopped:
            return
        if job.lane and (newer := self._next.pop(job.lane)):
            self._next[job.lane] = None
            self._submit(self._readers, newer)
            if not newer.patient:
                return
        if not job.lane:
            self.wrote.emit()
        if error := future.exception():
            self._fail(job, error)
        elif job.done and isValid(job.owner):
            job.done(future.result())

    def _fail(self, job: _Job, error: BaseException) -> None:
        if not isinstance(error, MnemoError):
            log.error("Background work failed", exc_info=error)
            error = MnemoError(f"{type(error).__name__}: {error}")
        error.args = (translated(str(error)),)
        alive = isValid(job.owner)
        if job.failed and alive:
            job.failed(error)
        elif not isinstance(error, CancelledError):
            self.failed.emit(job.owner if alive else self, str(error))

"""`Memory`: the one door through which tools, commands and windows reach a store."""

import json
import time
from collections.abc import Callable, Iterable, Sequence
from functools import wraps
from pathlib import Path
from typing import Any, Concatenate, ParamSpec, Self, TypeVar

from mnemo.errors import MnemoError
from mnemo.facts import ANYONE, GLOBAL, Caller, Fact, Progress, join_tags
from mnemo.home import Home
from mnemo.jobs import daily, repair
from mnemo.jobs.scheduler import Scheduler, Task
from mnemo.model.source import Model
from mnemo.read import audit, overview, retrieval
from mnemo.search.cache import Metrics
from mnemo.settings import Settings, load_settings
from mnemo.store import backups, state
from mnemo.store.backups import Backup
from mnemo.transfer import exporting, importing
from mnemo.transfer.importing import Imported, Preview
from mnemo.workspace import Workspace
from mnemo.write import additions, edits, erasing, fixes, handoffs, indexing, undo
from mnemo.write.additions import Added, Draft, Prepared
from mnemo.write.edits import Edit, Updated
from mnemo.write.indexing import quietly

P = ParamSpec("P")
R = TypeVar("R")


def _offered(work: Callable[Concatenate[Workspace, P], R]) -> Callable[Concatenate["Memory", P], R]:
    """A function of the open store, as a method."""

    @wraps(work)
    def method(memory: "Memory", /, *args: P.args, **kwargs: P.kwargs) -> R:
        return work(memory._space, *args, **kwargs)

    return method


class Memory:
    """A store and everything that works on it. Any thread may call it; calls block."""

    def __init__(
        self,
        folder: str | Path | None = None,
        *,
        settings: Settings | None = None,
        clock: Callable[[], float] = time.time,
    ) -> None:
        self.home = Home(Path(folder)) if folder else Home.from_environment()
        self._space = Workspace(self.home, settings or load_settings(self.home)[0], clock)
        self.now = clock
        self._scheduler = Scheduler(self._space)

    def close(self) -> None:
        self._scheduler.stop()
        self._space.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    # Settings and state

    @property
    def settings(self) -> Settings:
        return self._space.settings

    @property
    def model(self) -> Model:
        return self._space.model

    def use_settings(self, settings: Settings) -> None:
        if settings.model_choice != self.settings.model_choice:
            self._space.model = Model(settings.model_choice)
            self._scheduler.wake()
        self._space.settings = settings

    @property
    def metrics(self) -> Metrics:
        return self._space.metrics

    paused = _offered(overview.paused)

    def set_paused(self, paused: bool) -> None:
        with self._space.database.write() as db:
            state.set_paused(db, paused)

    # Writing

    def add(
        self,
        content: str,
        *,
        category: str | None = None,
        tags: str | Iterable[str] = "",
        summary: str | None = None,
        project: str = GLOBAL,
        supersedes: int | None = None,
        caller: Caller = ANYONE,
    ) -> Added:
        listed = join_tags([tags] if isinstance(tags, str) else tags)
        draft = Draft(content, category, listed, summary, project, supersedes)
        return self.store(self.prepare([draft]), caller)[0]

    def prepare(self, drafts: Sequence[Draft]) -> Prepared:
        """The slow half of adding, which needs no lock."""
        return additions.prepare(self._space, drafts)

    def store(self, prepared: Prepared, caller: Caller = ANYONE) -> list[Added]:
        with self._space.transaction(caller.client) as tx:
            return additions.store(self._space, tx, prepared)

    def update(self, fact_id: int, edit: Edit, caller: Caller = ANYONE) -> Updated:
        indexing.index_text(self._space)
        with self._space.transaction(caller.client) as tx:
            return edits.update(self._space, tx, fact_id, edit)

    def rate(self, fact_id: int, *, helpful: bool, caller: Caller = ANYONE) -> tuple[Fact, Fact]:
        """The fact before and after."""
        with self._space.transaction(caller.client) as tx:
            return edits.rate(tx, fact_id, helpful=helpful)

    def remove(self, fact_ids: Iterable[int], caller: Caller = ANYONE) -> list[bool]:
        """Move facts to the trash; False for each that was not among the live ones."""
        with self._space.transaction(caller.client) as tx:
            return [edits.remove(tx, fact_id) for fact_id in fact_ids]

    def restore(self, fact_id: int, version: int | None = None, caller: Caller = ANYONE) -> Fact:
        """Bring a fact back from the trash, or to an earlier version."""
        indexing.index_text(self._space)
        with self._space.transaction(caller.client) as tx:
            return undo.restore(self._space, tx, fact_id, version)

    def once(self, request: str | None, write: Callable[[], Any]) -> Any:
        """Run `write` as one transaction, or return its JSON result from an earlier try."""
        with self._space.database.write() as db:
            if request and (earlier := state.receipt(db, request)) is not None:
                return json.loads(earlier)
            reply = write()
            if request:
                state.save_receipt(db, request, json.dumps(reply), self.now())
            return reply

    keep_one = _offered(fixes.keep_one)
    keep_both = _offered(fixes.keep_both)
    reopen = _offered(fixes.reopen)
    merge = _offered(fixes.merge)
    redact = _offered(fixes.redact_fact)
    dismiss = _offered(fixes.dismiss)
    undismiss = _offered(fixes.undismiss)
    split = _offered(fixes.split)
    undo_change = _offered(fixes.undo_change)
    undo_run = _offered(fixes.undo_run)
    erase = _offered(erasing.erase)

    # Searching and briefing

    search = _offered(retrieval.search)
    about = _offered(retrieval.about)
    retrieve = _offered(retrieval.retrieve)
    for_briefing = _offered(overview.for_briefing)
    briefed = _offered(retrieval.briefed)

    # Looking

    get = _offered(overview.get)
    facts = _offered(overview.listed)
    count = _offered(overview.count)
    details = _offered(overview.details)
    totals = _offered(overview.totals)
    tags = _offered(overview.tags)
    runs = _offered(overview.runs)
    activity = _offered(overview.activity)
    use_since = _offered(overview.use_since)
    revision = _offered(overview.revision)

    # Projects

    projects = _offered(overview.projects)

    # Hand-off notes

    handoff = _offered(handoffs.handoff)
    hand_off = _offered(handoffs.hand_off)

    # The audit

    conflicts = _offered(audit.open_conflicts)
    oversized = _offered(audit.oversized)
    audit = _offered(audit.audit)

    # Jobs

    schedule = _offered(daily.schedule)
    learn = _offered(daily.learn)
    index = _offered(daily.index)
    sweep = _offered(daily.sweep)
    run_due = _offered(daily.run_due)
    attempt = _offered(daily.attempt)
    warm_up = _offered(daily.warm_up)
    unindexed = _offered(indexing.pending)
    repair = _offered(repair.check_and_repair)

    def start_jobs(self) -> None:
        self._scheduler.start()

    def stop_jobs(self) -> None:
        self._scheduler.stop()

    def wake_jobs(self) -> None:
        self._scheduler.wake()

    def give_way(self) -> None:
        """A person is at work: for a moment, jobs hold back as they do after a request."""
        self._space.mark_request()

    @property
    def task(self) -> Task | None:
        """What the jobs are working on."""
        return self._scheduler.task

    # Files

    def preview_import(self, path: Path, project: str = GLOBAL) -> Preview:
        return importing.preview(self._space, path, project)

    def run_import(
        self, preview: Preview, caller: Caller = ANYONE, progress: Progress = quietly
    ) -> Imported:
        return importing.run_import(self._space, preview, caller.client, progress)

    def export(self, path: Path) -> int:
        return exporting.export(self._space, path)

    def back_up(self, target: Path | None = None) -> Path:
        if target is None:
            return backups.create(self.home, "manual", self.now())
        if target.exists():
            raise MnemoError(f"{target} exists already; name a new file")
        backups.copy(self.home.database, target)
        return target

    def restore_backup(self, backup: Path) -> Path:
        """Returns the backup of what the store held until now."""
        previous = backups.replace_contents(self.home, backup, self.now())
        self._scheduler.wake()
        return previous


def list_backups(home: Home) -> list[Backup]:
    """Newest first. It needs no open store."""
    return backups.listed(home)


def replace_damaged_store(home: Home, backup: Path | None) -> Path:
    """With the store closed: set its files aside, start from a backup or from nothing, and return
    the folder that they went to."""
    return backups.replace_damaged(home, backup, time.time())

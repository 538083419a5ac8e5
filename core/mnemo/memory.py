"""`Memory`: the one door through which tools, commands and windows reach a store."""

import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import wraps
from pathlib import Path
from typing import Concatenate, ParamSpec, Self, TypeVar

from mnemo.errors import MnemoError
from mnemo.facts import ANYONE, Caller, Fact, Progress, join_tags
from mnemo.home import Home
from mnemo.jobs import daily, repair
from mnemo.jobs.scheduler import Scheduler, Task
from mnemo.model.source import Model
from mnemo.read import audit, briefing, inbox, overview, recall, retrieval
from mnemo.read import projects as read_projects
from mnemo.search.cache import Metrics
from mnemo.settings import Settings, load_settings
from mnemo.store import backups, state
from mnemo.store.backups import Backup
from mnemo.sync import setup
from mnemo.sync.setup import Exchanged
from mnemo.transfer import exporting, finding, importing
from mnemo.workspace import Workspace
from mnemo.write import (
    additions,
    edits,
    erasing,
    fixes,
    handoffs,
    indexing,
    reviews,
    settling,
    undo,
)
from mnemo.write import projects as write_projects
from mnemo.write.additions import Added, Draft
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
        project: str | None = None,
        supersedes: int | Iterable[int] | None = None,
        caller: Caller = ANYONE,
        pinned: bool = False,
    ) -> Added:
        listed = join_tags([tags] if isinstance(tags, str) else tags)
        key = project and write_projects.key_of(self._space, project)
        replaced = filter(None, [supersedes] if isinstance(supersedes, int) else supersedes or ())
        draft = Draft(content, category, listed, summary, key, (*replaced,), pinned=pinned)
        (added,) = self.add_all([draft], caller)
        assert isinstance(added, Added)
        return added

    def update(self, fact_id: int, edit: Edit, caller: Caller = ANYONE) -> Updated:
        if edit.project:
            edit = replace(edit, project=write_projects.key_of(self._space, edit.project))
        return edits.update_one(self._space, fact_id, edit, caller)

    def rate(self, fact_id: int, *, helpful: bool, caller: Caller = ANYONE) -> tuple[Fact, Fact]:
        """The fact before and after."""
        return self.rate_each([fact_id], helpful=helpful, caller=caller)[0]

    def restore(self, fact_id: int, version: int | None = None, caller: Caller = ANYONE) -> Fact:
        """Bring a fact back from the trash, or to an earlier version."""
        (restored,) = self.restore_each([fact_id], version, caller)
        if isinstance(restored, MnemoError):
            raise restored
        return restored

    add_all = _offered(additions.add_all)
    rate_each = _offered(edits.rate_each)
    remove = _offered(edits.remove_each)
    restore_each = _offered(undo.restore_each)
    erase = _offered(erasing.erase)
    undo_change = _offered(undo.undo_change)
    undo_run = _offered(undo.undo_run)

    # Settling

    settle = _offered(settling.settle)
    keep_all = _offered(settling.keep_all)
    keep_both = _offered(settling.keep_both)
    keep_first = _offered(settling.keep_first)
    merge = _offered(settling.merge)

    # A person's acts, each one run

    update_all = _offered(fixes.update_all)
    rate_all = _offered(fixes.rate_all)
    remove_all = _offered(fixes.remove_all)
    bring_back = _offered(fixes.bring_back)
    confirm = _offered(fixes.confirm)
    redact = _offered(fixes.redact_all)
    dismiss = _offered(fixes.dismiss)
    split = _offered(fixes.split)

    # The Inbox

    inbox_count = _offered(inbox.count)
    last_pinned_change = _offered(inbox.last_pinned_change)
    inbox = _offered(inbox.entries)
    keep = _offered(reviews.keep)
    reject = _offered(reviews.reject)
    revert = _offered(reviews.revert)

    # Searching and briefing

    search = _offered(retrieval.search)
    about = _offered(retrieval.about)
    retrieve = _offered(retrieval.retrieve)
    brief = _offered(briefing.brief)
    brief_conversation = _offered(briefing.brief_conversation)
    briefing = _offered(briefing.compose)
    preview_recall = _offered(recall.preview)
    recall = _offered(recall.recall)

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
    sources = _offered(overview.sources)
    last_use = _offered(overview.last_use)
    revision = _offered(overview.revision)

    # Projects

    caller_at = _offered(write_projects.caller_at)
    project_key = _offered(write_projects.key_of)
    projects = _offered(read_projects.listed)
    project_names = _offered(read_projects.names)
    find_project = _offered(read_projects.find)
    rename_project = _offered(write_projects.rename)
    relink_project = _offered(write_projects.relink)
    merge_projects = _offered(write_projects.merge)

    # Hand-off notes

    handoff = _offered(handoffs.handoff)
    hand_off = _offered(handoffs.hand_off)

    # The audit

    conflicts = _offered(audit.open_conflicts)
    oversized = _offered(audit.oversized)
    chores = _offered(audit.chores)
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

    find_memories = _offered(finding.find)
    preview_import = _offered(importing.preview)
    run_import = _offered(importing.run_import)
    followed = _offered(importing.listed)
    project_followed = _offered(importing.project_followed)
    unfollow = _offered(importing.unfollow)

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

    # Sync. Its libraries are loaded only by the computers that use it.

    sync_status = _offered(setup.status)

    def start_sync(
        self,
        folder: Path,
        key: str | None = None,
        computer: str | None = None,
        progress: Progress = quietly,
    ) -> Exchanged:
        from mnemo.sync import control

        return self._indexing(control.start(self._space, folder, key, computer, progress))

    def sync_now(self, progress: Progress = quietly) -> Exchanged:
        from mnemo.sync import control

        return self._indexing(control.now(self._space, progress))

    def resume_sync(self, progress: Progress = quietly) -> Exchanged:
        from mnemo.sync import control

        return self._indexing(control.resume(self._space, progress))

    def stop_sync(self) -> None:
        from mnemo.sync import control

        control.stop(self._space)

    def _indexing(self, exchanged: Exchanged) -> Exchanged:
        self._scheduler.wake()
        return exchanged


def list_backups(home: Home) -> list[Backup]:
    """Newest first. It needs no open store."""
    return backups.listed(home)


def replace_damaged_store(home: Home, backup: Path | None) -> Path:
    """With the store closed: set its files aside, start from a backup or from nothing, and return
    the folder that they went to."""
    return backups.replace_damaged(home, backup, time.time())

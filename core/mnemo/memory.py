"""`Memory`: the one door through which tools, commands and windows reach a store."""

import json
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from sqlite3 import Connection
from typing import Any, Self

from mnemo import limits, trust
from mnemo.errors import MnemoError
from mnemo.facts import GLOBAL, SUMMARY_LENGTH, Caller, Fact, Filter, Progress, join_tags
from mnemo.home import Home
from mnemo.jobs import repair
from mnemo.jobs.daily import Jobs
from mnemo.jobs.scheduler import Scheduler
from mnemo.model.source import Model
from mnemo.read import audit
from mnemo.read.audit import Audit, Findings
from mnemo.read.overview import Overview
from mnemo.read.retrieval import Fit, Request, Retrieval, Retrieved
from mnemo.search import by_entity
from mnemo.search.by_entity import Lookup
from mnemo.search.hits import Found, Hit
from mnemo.settings import Settings, load_settings
from mnemo.store import backups, facts, state, surveys
from mnemo.store.backups import Backup
from mnemo.store.facts import Order
from mnemo.transfer import exporting, importing
from mnemo.transfer.importing import Imported, Preview
from mnemo.workspace import Transaction, Workspace
from mnemo.write import additions, edits, indexing, undo
from mnemo.write.additions import Added, Draft, Prepared
from mnemo.write.conflicts import Conflict
from mnemo.write.edits import Edit, Updated
from mnemo.write.fixes import Mending
from mnemo.write.indexing import quietly

ANYONE = Caller()
EVERYTHING = Filter()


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
        self.overview = Overview(self._space)
        self.mending = Mending(self._space)
        self.jobs = Jobs(self._space)
        self.retrieval = Retrieval(self._space)
        self.scheduler = Scheduler(self._space, self.jobs)

    def close(self) -> None:
        self.scheduler.stop()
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
            self.scheduler.wake()
        self._space.settings = settings

    def paused(self) -> bool:
        with self._space.database.read() as db:
            return state.read(db).paused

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

    # Reading

    def get(self, fact_id: int) -> Fact:
        with self._space.database.read() as db:
            return facts.get(db, fact_id)

    def facts(
        self, wanted: Filter = EVERYTHING, limit: int = 100, offset: int = 0, order: Order = "trust"
    ) -> list[Fact]:
        with self._space.database.read() as db:
            return facts.select(db, facts.listable(wanted), order, limit, offset)

    def search(self, query: str, wanted: Filter = EVERYTHING, limit: int = 10) -> list[Hit]:
        """Browse: nothing is logged or counted."""
        return self._browse(self._finder(Request("search", (query,), wanted, limit)))

    def about(self, entity: str, wanted: Filter = EVERYTHING, limit: int = 100) -> list[Hit]:
        """Browse the facts that mention an entity."""
        return self._browse(self._finder(Request("probe", (entity,), wanted, limit)))

    def retrieve(self, request: Request, caller: Caller, fit: Fit = len) -> Retrieved:
        """A read for a client, which is cached, logged and counted."""
        return self.retrieval.deliver(caller, request, self._finder(request), fit)

    def _browse(self, find: Callable[[Connection], Found]) -> list[Hit]:
        with self._space.database.read() as db:
            return list(find(db).hits)

    def _finder(self, request: Request) -> Callable[[Connection], Found]:
        space, action, wanted, limit = self._space, request.action, request.wanted, request.limit
        asked = [limits.checked("query", text) for text in request.asked]
        if not asked or not all(asked):
            raise MnemoError("The query is empty")
        space.mark_request()
        encoder = indexing.prepare_for_reading(space)
        if action == "search":
            half_life = space.settings.half_life_days
            return lambda db: space.searcher.search(
                db, encoder, asked[0], wanted, limit, self.now(), half_life
            )
        lookup: Lookup = action
        return lambda db: by_entity.look_up(db, lookup, asked, wanted, limit)

    def briefed(self, delivered: Sequence[Fact], caller: Caller) -> None:
        """Being in a delivered briefing restarts a fact's clocks."""

        def restart_clocks(tx: Transaction) -> None:
            for fact in map(tx.settle, facts.by_id(tx.db, (f.id for f in delivered)).values()):
                tx.save(fact, trust.refreshed(fact, tx.now), "retrieved")

        if delivered:
            self._space.note(caller.client, restart_clocks)

    def audit(self, projects: tuple[str, ...] | None = None) -> Audit:
        self.index_text()
        with self._space.database.read() as db:
            return audit.audit(db, self.now(), projects)

    def conflicts(self, wanted: Filter = EVERYTHING) -> Findings[Conflict]:
        with self._space.database.read() as db:
            return audit.open_pairs(db, "conflict", wanted)

    def oversized(self, wanted: Filter = EVERYTHING) -> list[Fact]:
        with self._space.database.read() as db:
            where = facts.listable(wanted) & surveys.content_over(SUMMARY_LENGTH)
            return facts.select(db, where, "recent")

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
        self.scheduler.wake()
        return previous

    def repair(self, progress: Progress = quietly) -> repair.Repairs:
        return repair.check_and_repair(self._space, progress)

    def index_text(self) -> None:
        """Fill in a migrated store's keywords and entities now, unless the store is locked."""
        indexing.prepare_for_reading(self._space, meaning=False)

    def unindexed(self) -> int:
        return indexing.pending(self._space)


def list_backups(home: Home) -> list[Backup]:
    """Newest first. It needs no open store."""
    return backups.listed(home)


def replace_damaged_store(home: Home, backup: Path | None) -> Path:
    """With the store closed: set its files aside, start from a backup or from nothing, and return
    the folder that they went to."""
    return backups.replace_damaged(home, backup, time.time())

"""Importing a file as one run, in short transactions so that assistants can write in between."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from sqlite3 import Connection
from typing import TypeVar

from mnemo.errors import CancelledError, MnemoError
from mnemo.facts import GLOBAL, Fact, Progress, join_tags
from mnemo.store import backups, facts, history, pairs
from mnemo.store.connection import plain_errors
from mnemo.transfer.archive import Record, read_archive
from mnemo.transfer.merging import Merger
from mnemo.transfer.reading import read_file
from mnemo.transfer.rows import Skipped
from mnemo.workspace import Workspace
from mnemo.write import additions, conflicts, edits, indexing
from mnemo.write.additions import Draft

BATCH = 25
T = TypeVar("T")


@dataclass(frozen=True)
class Entry:
    """One fact of a file, as a preview shows it."""

    where: str
    draft: Draft
    known: bool
    """The store has this text already. Restatements are only recognised by the import itself."""
    warnings: list[str]


@dataclass(frozen=True)
class Preview:
    path: Path
    format: str
    entries: list[Entry]
    skipped: list[Skipped]
    records: list[Record] | None = None
    """From a Mnemo store or export: one for each entry."""


@dataclass
class Imported:
    run: int
    skipped: list[Skipped]
    added: int = 0
    updated: int = 0
    known: int = 0
    conflicts: int = 0
    warnings: list[tuple[str, str]] = field(default_factory=list)
    """Where in the file, and the message."""
    cancelled: bool = False
    """What came in before stays; the run can be undone, and importing again does the rest."""


def preview(space: Workspace, path: Path, project: str = GLOBAL) -> Preview:
    """Read a file and change nothing. `project` is for facts that bring none."""
    with plain_errors(path):
        own = read_archive(path, space.home, space.clock())
    indexing.index_text(space)
    if own:
        with space.database.read() as db:
            entries = [_record_entry(db, record.fact) for record in own.records]
        return Preview(path, own.format, entries, own.skipped, own.records)
    reading = read_file(path)
    entries, skipped = [], list(reading.skipped)
    with space.database.read() as db:
        for row in reading.rows:
            draft = Draft(row.content, row.category, join_tags(row.tags), row.summary, project)
            try:
                draft = replace(draft, origin="imported", created_at=row.created_at).checked()
            except MnemoError as error:
                skipped.append(Skipped(row.where, str(error)))
                continue
            known = bool(facts.echoes(db, draft.content, project))
            unsaved = Fact(0, "", draft.content, tags=draft.tags, summary=draft.summary)
            entries.append(Entry(row.where, draft, known, edits.warnings_for(unsaved)))
    return Preview(path, reading.format, entries, skipped)


def _record_entry(db: Connection, fact: Fact) -> Entry:
    draft = Draft(
        fact.content, fact.category, join_tags(fact.visible_tags), fact.summary, fact.project
    )
    known = facts.by_uuid(db, fact.uuid) or facts.echoes(db, fact.content, fact.project)
    warnings = edits.warnings_for(replace(fact, distrusted=False))
    return Entry(f"fact {fact.id}", draft, bool(known), warnings)


def _batches(items: Sequence[T], progress: Progress) -> Iterator[Sequence[T]]:
    for start in range(0, len(items), BATCH):
        progress(start, len(items))
        yield items[start : start + BATCH]
    progress(len(items), len(items))


def run_import(space: Workspace, plan: Preview, client: str, progress: Progress) -> Imported:
    backups.create(space.home, "import", space.clock())
    with space.transaction(client) as tx:
        report = Imported(
            history.start_run(tx.db, "import", plan.path.name, tx.now), [*plan.skipped]
        )
        open_before = len(pairs.unsettled(tx.db, ["conflict"]))
    try:
        if plan.records is None:
            _add_rows(space, plan.entries, client, progress, report)
        else:
            _merge_records(
                space, list(zip(plan.entries, plan.records, strict=True)), client, progress, report
            )
    except (CancelledError, KeyboardInterrupt):
        report.cancelled = True
    with space.database.read() as db:
        report.conflicts = max(0, len(pairs.unsettled(db, ["conflict"])) - open_before)
    return report


def _add_rows(
    space: Workspace, entries: Sequence[Entry], client: str, progress: Progress, report: Imported
) -> None:
    for batch in _batches(entries, progress):
        prepared = additions.prepare(space, [entry.draft for entry in batch])
        with space.transaction(client, report.run) as tx:
            results = additions.store(space, tx, prepared)
        for entry, result in zip(batch, results, strict=True):
            report.added += not result.merged
            report.updated += result.rewritten
            report.known += result.merged and not result.rewritten
            report.warnings += [(entry.where, message) for message in entry.warnings]


def _merge_records(
    space: Workspace,
    records: Sequence[tuple[Entry, Record]],
    client: str,
    progress: Progress,
    report: Imported,
) -> None:
    merger = Merger(space)
    space.model.encoder()  # Loaded before any lock is held.
    for batch in _batches(records, progress):
        with space.transaction(client, report.run) as tx:
            for entry, record in batch:
                try:
                    outcome = merger.merge(tx, record)
                except MnemoError as error:
                    report.skipped.append(Skipped(entry.where, str(error)))
                    continue
                report.added += outcome == "added"
                report.updated += outcome == "updated"
                report.known += outcome == "known"
                report.warnings += [(entry.where, message) for message in entry.warnings]
    indexing.index_meaning(space, progress)
    conflicts.sweep(space, progress, list(merger.new_ids))

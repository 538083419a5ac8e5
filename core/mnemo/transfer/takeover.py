"""Following a file whose facts came from it at another path: before a move, in another clone or on
another computer. It is the same file if it has the same name and most of the same lines."""

import sqlite3
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path, PureWindowsPath

from mnemo.facts import Caller, Fact
from mnemo.project import on_disk, path_text
from mnemo.store import facts, followed, history
from mnemo.store.followed import FileLine
from mnemo.store.rows import Condition
from mnemo.transfer.following import IMPORTERS, line_of
from mnemo.transfer.gathering import work_tree
from mnemo.transfer.previews import Preview
from mnemo.workspace import Transaction, Workspace


def _place_in_repository(file: Path) -> Path:
    tree = work_tree(file)
    return file.relative_to(tree) if tree else file


def _may_be(db: sqlite3.Connection, old: str, file: Path) -> bool:
    if PureWindowsPath(old).name != path_text(file.name):  # It knows both kinds of slash.
        return False
    if not on_disk(old).is_file():
        return True
    is_followed = any(old in one.stamps for one in followed.everything(db))
    return not is_followed and _place_in_repository(on_disk(old)) == _place_in_repository(file)


def _recalled(db: sqlite3.Connection, made: list[Fact], plan: Preview) -> Iterator[FileLine]:
    """Lines do not travel, but a fact's history tells what the file said last."""
    entries = {entry.key: entry for entry in plan.entries}
    for fact in made:
        changes = (one for one in history.of_fact(db, fact.id) if one.actor in IMPORTERS)
        if said := next((one.state for one in changes if one.state), None):
            key = followed.key_of(said["content"])
            line = line_of(entries[key], fact.id) if key in entries else FileLine(key, "", fact.id)
            yield replace(line, present=not said["trashed_at"])


def _rename(tx: Transaction, item: tuple[int, str]) -> None:
    fact_id, name = item
    for fact in facts.by_id(tx.db, [fact_id]).values():
        tx.save(fact, replace(fact, source_name=name), "updated")


def _take(space: Workspace, plan: Preview, caller: Caller, old: str, name: str) -> list[FileLine]:
    from_old = Condition("source_name = ? AND project = ?", (old, plan.project))
    with space.database.read() as db:
        made, known = facts.select(db, from_old, "recent"), followed.lines(db, plan.root)
        lines = followed.lines_of_file(db, old) or list(_recalled(db, made, plan))
    keys = {entry.key for entry in plan.entries if entry.draft.file == name}
    kept = [line.key in keys for line in lines if line.present]
    if not any(kept) or 2 * sum(kept) < len(kept):
        return []
    taken = [replace(line, file=name) for line in lines if line.key not in known]
    if old != name:
        space.in_slices(caller, [(fact.id, name) for fact in made], _rename)
    with space.transaction(caller) as tx:
        if old != name:
            followed.forget_file(tx.db, old)
        followed.save_lines(tx.db, plan.root, taken)
    return taken


def take_over(space: Workspace, plan: Preview, caller: Caller) -> Preview:
    """Returns the plan without the lines that were left out or erased there."""
    with space.database.read() as db:
        sources = followed.sources(db, plan.project)
        moves = [(old, f) for f in plan.reading.files for old in sources if _may_be(db, old, f)]
    taken = [
        line for old, file in moves for line in _take(space, plan, caller, old, path_text(file))
    ]
    declined = {line.key for line in taken if not line.fact_id}
    entries = [replace(one, chosen=False) if one.key in declined else one for one in plan.entries]
    return replace(plan, entries=entries)

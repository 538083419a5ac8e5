"""What assistants and followed files have changed since a person last reviewed it."""

from collections import defaultdict
from dataclasses import dataclass
from typing import Any, Literal

from mnemo.facts import Fact
from mnemo.store import facts, history
from mnemo.store.history import Change
from mnemo.workspace import Workspace

LISTED = 500
Event = Literal["saved", "changed", "removed", "restored", "refused"]


@dataclass(frozen=True)
class InboxEntry:
    fact: Fact
    changes: list[Change]
    """Those that wait, newest first."""
    replaced: list[Fact]
    """What a new fact has taken the place of."""

    @property
    def before(self) -> dict[str, Any]:
        """The earlier values of the fields that they changed."""
        return {name: old for one in self.changes for name, (old, _) in one.fields.items()}

    @property
    def event(self) -> Event:
        if self.changes[0].cause == "refused":
            return "refused"
        if self.fact.trashed_at is not None:
            return "removed"
        if any(change.arrival for change in self.changes):
            return "saved"
        return "restored" if self.before.get("trashed_at") else "changed"


def entries(space: Workspace, limit: int = LISTED) -> list[InboxEntry]:
    """The latest change first."""
    with space.database.read() as db:
        ids = history.unseen_facts(db, limit)
        found, changes = facts.by_id(db, ids), defaultdict(list)
        for change in history.unseen_of(db, ids):
            changes[change.fact_id].append(change)
        new = {id_ for id_ in ids if any(change.arrival for change in changes[id_])}
        replaced = {id_: facts.replaced_by(db, found[id_]) for id_ in new}
    return [InboxEntry(found[id_], changes[id_], replaced.get(id_, [])) for id_ in ids]


def count(space: Workspace) -> int:
    with space.database.read() as db:
        return history.unseen_count(db)


def last_pinned_change(space: Workspace) -> int:
    """It grows when an assistant changes, unpins or removes a pinned fact."""
    with space.database.read() as db:
        return history.last_pinned_change(db)

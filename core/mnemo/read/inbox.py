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

    @property
    def touches_pinned(self) -> bool:
        """A fact that was pinned has been changed or removed."""
        return self.event in ("changed", "removed") and self.before.get("pinned", self.fact.pinned)


def entries(space: Workspace, limit: int = LISTED) -> list[InboxEntry]:
    """The latest change first."""
    with space.database.read() as db:
        ids = history.unseen_facts(db, limit)
        found, changes = facts.by_id(db, ids), defaultdict(list)
        for change in history.unseen_of(db, ids):
            changes[change.fact_id].append(change)
    return [InboxEntry(found[id_], changes[id_]) for id_ in ids]


def count(space: Workspace) -> int:
    with space.database.read() as db:
        return history.unseen_count(db)

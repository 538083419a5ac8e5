"""Hand-off notes: facts of the origin `handoff`, which no list, search or count includes."""

import sqlite3

from mnemo.facts import DAY, Fact
from mnemo.store import facts
from mnemo.store.rows import Condition

BRIEFED_FOR = 14 * DAY


def of_project(db: sqlite3.Connection, project: str) -> Fact | None:
    """The latest: a merge of projects, or of two computers' work, can leave several."""
    where = Condition("origin = 'handoff' AND project = ? AND trashed_at IS NULL", (project,))
    return next(iter(facts.select(db, where, "newest", 1)), None)


def current(db: sqlite3.Connection, project: str, now: float) -> Fact | None:
    """The note, while it is recent enough to lead the briefing."""
    note = of_project(db, project)
    return note if note and now - note.saved_at < BRIEFED_FOR else None

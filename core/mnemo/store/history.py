"""Every change of a fact, and the runs (a job's or an import's changes) that undo as one."""

import json
import sqlite3
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from mnemo.errors import MnemoError
from mnemo.facts import Fact
from mnemo.store.rows import Condition, in_json

TRACKED = frozenset(
    {"content", "summary", "category", "tags", "project", "pinned", "trashed_at"}
    | {"trust", "distrusted"}
)
ROUTINE_CAUSES = ("retrieved", "decayed", "learned")
ROUTINE_KEPT = 30
"""Routine trust changes kept per fact. All other changes are kept for good."""
_COLUMNS = "fact_id, version, at, cause, client, trust, fields, run_id"


@dataclass(frozen=True)
class Stamp:
    at: float
    cause: str
    client: str
    run: int | None = None


@dataclass(frozen=True)
class Change:
    fact_id: int
    version: int
    at: float
    cause: str
    client: str
    trust: float
    """After the change."""
    fields: Mapping[str, Sequence[Any]]
    """Before and after, by field; empty for a fact's arrival."""
    run: int | None = None


@dataclass(frozen=True)
class Run:
    id: int
    kind: str
    label: str
    at: float
    undone: bool
    changes: int


def append(db: sqlite3.Connection, change: Change) -> None:
    values = vars(change) | {"fields": json.dumps(change.fields, ensure_ascii=False)}
    db.execute(f"INSERT INTO history ({_COLUMNS}) VALUES (?,?,?,?,?,?,?,?)", (*values.values(),))


def record(
    db: sqlite3.Connection, fact: Fact, fields: Mapping[str, Sequence[Any]], stamp: Stamp
) -> None:
    at, cause, client = stamp.at, stamp.cause, stamp.client
    append(db, Change(fact.id, fact.version, at, cause, client, fact.trust, fields, stamp.run))


def _newest_first(db: sqlite3.Connection, where: Condition, limit: int = -1) -> list[Change]:
    rows = db.execute(
        f"SELECT {_COLUMNS} FROM history WHERE {where.sql} ORDER BY seq DESC LIMIT ?",
        (*where.values, limit),
    )
    return [
        Change(fact_id, version, at, cause, client, trust, json.loads(fields), run)
        for fact_id, version, at, cause, client, trust, fields, run in rows
    ]


def of_fact(db: sqlite3.Connection, fact_id: int) -> list[Change]:
    return _newest_first(db, Condition("fact_id = ?", (fact_id,)))


def of_run(db: sqlite3.Connection, run: int) -> list[Change]:
    return _newest_first(db, Condition("run_id = ?", (run,)))


def recent(db: sqlite3.Connection, causes: Sequence[str], limit: int) -> list[Change]:
    return _newest_first(db, in_json("cause", causes), limit)


def times(db: sqlite3.Connection, causes: Sequence[str], since: float) -> list[float]:
    where = Condition("at >= ?", (since,)) & in_json("cause", causes)
    return [at for (at,) in db.execute(f"SELECT at FROM history WHERE {where.sql}", where.values)]


def start_run(db: sqlite3.Connection, kind: str, label: str, at: float) -> int:
    run = db.execute("INSERT INTO run (kind, label, at) VALUES (?, ?, ?)", (kind, label, at))
    assert run.lastrowid
    return run.lastrowid


def runs(db: sqlite3.Connection, limit: int) -> list[Run]:
    rows = db.execute(
        """SELECT id, kind, label, at, undone,
               (SELECT count(*) FROM history WHERE run_id = run.id) AS changes
           FROM run WHERE changes ORDER BY id DESC LIMIT ?""",
        (limit,),
    )
    return [Run(id_, kind, label, at, bool(undone), n) for id_, kind, label, at, undone, n in rows]


def mark_undone(db: sqlite3.Connection, run: int) -> None:
    if not db.execute("UPDATE run SET undone = 1 WHERE id = ? AND NOT undone", (run,)).rowcount:
        raise MnemoError(f"Run {run} does not exist or has already been undone")


def overgrown(db: sqlite3.Connection) -> list[int]:
    rows = db.execute(
        "SELECT fact_id FROM history GROUP BY fact_id HAVING count(*) > ?", (ROUTINE_KEPT + 10,)
    )
    return [fact_id for (fact_id,) in rows]


def prune(db: sqlite3.Connection, fact_ids: Sequence[int]) -> None:
    routine = in_json("cause", ROUTINE_CAUSES)
    db.executemany(
        f"""DELETE FROM history WHERE seq IN (SELECT seq FROM history
            WHERE fact_id = ? AND {routine.sql} ORDER BY version DESC LIMIT -1 OFFSET ?)""",
        [(fact_id, *routine.values, ROUTINE_KEPT) for fact_id in fact_ids],
    )

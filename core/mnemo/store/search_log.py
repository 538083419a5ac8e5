"""What assistants asked, and what they were given."""

import json
import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from mnemo.store.rows import in_json

KEPT = 5_000


@dataclass(frozen=True)
class Search:
    at: float
    client: str
    action: str
    query: str
    results: Sequence[tuple[int, float]]
    """Fact ids with their scores, best first."""


def append(db: sqlite3.Connection, search: Search) -> None:
    results = json.dumps([{"id": id_, "score": round(score, 3)} for id_, score in search.results])
    db.execute(
        "INSERT INTO search_log (at, client, action, query, results) VALUES (?, ?, ?, ?, ?)",
        (search.at, search.client, search.action, search.query, results),
    )
    db.execute("DELETE FROM search_log WHERE id <= (SELECT max(id) FROM search_log) - ?", (KEPT,))


def recent(db: sqlite3.Connection, limit: int = KEPT) -> list[Search]:
    rows = db.execute(
        "SELECT at, client, action, query, results FROM search_log ORDER BY id DESC LIMIT ?",
        (limit,),
    )
    return [
        Search(
            at, client, action, query, [(hit["id"], hit["score"]) for hit in json.loads(results)]
        )
        for at, client, action, query, results in rows
    ]


def forget(db: sqlite3.Connection, queries: Iterable[str]) -> None:
    where = in_json("query", queries)
    db.execute(f"DELETE FROM search_log WHERE {where.sql}", where.values)


def times(db: sqlite3.Connection, since: float) -> list[float]:
    return [at for (at,) in db.execute("SELECT at FROM search_log WHERE at >= ?", (since,))]

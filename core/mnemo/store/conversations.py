"""Which facts the hooks have put into each conversation, and in which wording."""

import sqlite3
from collections.abc import Iterable


def held_by(db: sqlite3.Connection, conversation: str) -> set[int]:
    """A fact that has been reworded since is news again."""
    rows = db.execute(
        """SELECT fact_id FROM conversation AS sent JOIN fact ON fact.id = fact_id
           WHERE sent.id = ? AND sent.digest IS fact.digest""",
        (conversation,),
    )
    return {fact_id for (fact_id,) in rows}


def remember(db: sqlite3.Connection, conversation: str, fact_ids: Iterable[int], at: float) -> None:
    db.executemany(
        "INSERT OR REPLACE INTO conversation SELECT ?, id, digest, ? FROM fact WHERE id = ?",
        [(conversation, at, fact_id) for fact_id in fact_ids if conversation],
    )


def forget(db: sqlite3.Connection, conversation: str) -> None:
    db.execute("DELETE FROM conversation WHERE id = ?", (conversation,))


def prune(db: sqlite3.Connection, before: float) -> None:
    db.execute(
        """DELETE FROM conversation WHERE id IN (
           SELECT id FROM conversation GROUP BY id HAVING max(at) < ?)""",
        (before,),
    )

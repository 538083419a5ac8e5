"""Taking over a store of the npm server (0.1.3, 0.2.0 or 0.6.2) in place.

Those files have no version number and their columns come in different orders, so everything is
addressed by name. Only rows are copied here; indexes are built afterwards, in resumable steps.
"""

import sqlite3
import uuid

from mnemo.text.tokens import fold

_NAMESPACE = uuid.UUID("b5a1c6de-5f0b-4c4e-9d55-6d6e656d6f00")
_TABLES = ("facts_fts", "fact_entities", "entities", "retrieval_log", "facts")


def _columns(db: sqlite3.Connection, table: str) -> set[str]:
    return {name for (name,) in db.execute("SELECT name FROM pragma_table_info(?)", (table,))}


def is_npm_store(db: sqlite3.Connection) -> bool:
    return {"fact_id", "content", "trust_score"} <= _columns(db, "facts")


def _utc(column: str) -> str:
    """The npm server wrote local times without a zone."""
    return f"CAST(strftime('%s', {column}, 'utc') AS REAL)"


def _uuid(*identity: object) -> str:
    """Copies of one old store get the same UUIDs, so they merge without doubling."""
    return str(uuid.uuid5(_NAMESPACE, repr(identity)))


def take_over(db: sqlite3.Connection, now: float) -> None:
    db.create_function("npm_uuid", 3, _uuid)
    db.create_function("fold", 1, fold)
    _copy_facts(db, now)
    if _columns(db, "entities") and _columns(db, "fact_entities"):
        _copy_entities(db)
    if _columns(db, "retrieval_log"):
        db.execute(
            f"""INSERT INTO search_log SELECT id, coalesce({_utc("timestamp")}, 0), 'npm mnemo',
                'search', query, iif(json_valid(results), results, '[]') FROM retrieval_log"""
        )
    for trigger in ("facts_ai", "facts_ad", "facts_au"):
        db.execute(f"DROP TRIGGER IF EXISTS {trigger}")
    for table in _TABLES:
        db.execute(f"DROP TABLE IF EXISTS {table}")


def _copy_facts(db: sqlite3.Connection, now: float) -> None:
    columns = _columns(db, "facts")
    summary = "nullif(summary, '')" if "summary" in columns else "NULL"
    retrieved = _utc("last_retrieved_at") if "last_retrieved_at" in columns else "NULL"
    created = f"coalesce({_utc('created_at')}, :now)"
    db.execute(
        f"""INSERT INTO fact (
                id, uuid, content, category, tags, summary, trust, sliced_tags,
                retrievals, learned_retrievals, helpful, created_at, asserted_at, updated_at,
                retrieved_at, idle_from, decay_from, settled_at)
            SELECT fact_id, npm_uuid(fact_id, created_at, content), content,
                coalesce(category, 'general'), coalesce(tags, ''), {summary},
                round(max(0, min(1, coalesce(trust_score, 0.5))), 9), 1,
                coalesce(retrieval_count, 0), coalesce(retrieval_count, 0),
                coalesce(helpful_count, 0), {created}, {created},
                coalesce({_utc("updated_at")}, :now),
                {retrieved}, iif({retrieved} IS NULL, NULL, :now), :now, :now
            FROM facts""",
        {"now": now},
    )
    db.execute(
        """INSERT INTO history (fact_id, version, at, cause, client, trust, fields)
           SELECT id, 1, ?, 'migrated', 'npm mnemo', trust, '{}' FROM fact""",
        (now,),
    )
    # The ids of facts that the npm server deleted are not given out again.
    db.execute(
        """UPDATE sqlite_sequence SET seq = (
               SELECT max(seq) FROM sqlite_sequence WHERE name IN ('fact', 'facts'))
           WHERE name = 'fact'"""
    )


def _copy_entities(db: sqlite3.Connection) -> None:
    links = "FROM entities JOIN fact_entities USING (entity_id) JOIN facts USING (fact_id)"
    db.execute(f"INSERT OR IGNORE INTO mention SELECT fact_id, fold(name), name {links}")
    aliased = db.execute(f"SELECT fact_id, name, aliases {links} WHERE aliases != ''").fetchall()
    db.executemany(
        "INSERT OR IGNORE INTO synonym VALUES (?, 'alias', ?, ?)",
        [
            (fact_id, fold(name), fold(alias.strip()))
            for fact_id, name, aliases in aliased
            for alias in aliases.split(",")
        ],
    )


def fence_off(db: sqlite3.Connection) -> None:
    """Leave the npm server an empty table that tells its user what happened."""
    db.execute(
        """CREATE TABLE facts (
               fact_id INTEGER PRIMARY KEY, content, category, tags, keywords, summary, trust_score,
               retrieval_count, helpful_count, last_retrieved_at, created_at, updated_at)"""
    )
    db.execute(
        """CREATE TRIGGER facts_moved BEFORE INSERT ON facts BEGIN SELECT raise(ABORT,
           'Not saved: this memory now belongs to the Mnemo app. Run `mnemo connect` to use it.');
           END"""
    )

"""Store format 2: who said what, what a person decided, and changes that are ordered by their
parents rather than by clocks. It names its own columns and causes, since the code that reads the
current format moves on."""

import hashlib
import json
import sqlite3
from collections import Counter
from itertools import groupby
from operator import itemgetter
from typing import Any

Row = dict[str, Any]

_STATEMENTS = """
ALTER TABLE state ADD clock REAL NOT NULL DEFAULT 0;
ALTER TABLE state ADD wipe_due INTEGER NOT NULL DEFAULT 0;

ALTER TABLE fact ADD origin TEXT NOT NULL DEFAULT 'stated';
ALTER TABLE fact ADD source_kind TEXT NOT NULL DEFAULT 'client';
ALTER TABLE fact ADD source_name TEXT NOT NULL DEFAULT '';
ALTER TABLE fact ADD source_place TEXT NOT NULL DEFAULT '';
ALTER TABLE fact ADD locked INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fact ADD rejected INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fact ADD lost_to TEXT NOT NULL DEFAULT '';
ALTER TABLE fact ADD held INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fact ADD unbriefed INTEGER NOT NULL DEFAULT 0;
ALTER TABLE fact ADD saved_at REAL NOT NULL DEFAULT 0;
ALTER TABLE fact ADD confirmations INTEGER NOT NULL DEFAULT 0;
-- Its terms, digest and flags were made by an earlier release. They serve until they are redone.
ALTER TABLE fact ADD stale_terms INTEGER NOT NULL DEFAULT 0;
UPDATE fact SET stale_terms = digest IS NOT NULL, compared = 0, saved_at = created_at;
CREATE INDEX fact_stale ON fact (id) WHERE stale_terms;
CREATE INDEX fact_by_saved ON fact (saved_at);
CREATE INDEX fact_by_winner ON fact (lost_to) WHERE lost_to != '';
CREATE INDEX fact_handoffs ON fact (project) WHERE origin = 'handoff';
UPDATE state SET clock = coalesce((SELECT max(asserted_at) FROM fact), 0);

ALTER TABLE history ADD actor TEXT NOT NULL DEFAULT 'rule';
ALTER TABLE history ADD computer TEXT NOT NULL DEFAULT '';
ALTER TABLE history ADD unseen INTEGER NOT NULL DEFAULT 0;
ALTER TABLE history ADD change_id TEXT NOT NULL DEFAULT '';
ALTER TABLE history ADD parents TEXT NOT NULL DEFAULT '';
ALTER TABLE history ADD state TEXT;
ALTER TABLE history ADD reviewed_in INTEGER;
ALTER TABLE history ADD synced INTEGER NOT NULL DEFAULT 0;
CREATE INDEX history_by_review ON history (reviewed_in) WHERE reviewed_in IS NOT NULL;
CREATE INDEX history_unseen ON history (fact_id) WHERE unseen;
CREATE TABLE erased (
    seq INTEGER PRIMARY KEY AUTOINCREMENT,
    uuid TEXT NOT NULL UNIQUE,
    spared TEXT NOT NULL  -- the UUIDs of its forks that were known, and stay
);

ALTER TABLE pair ADD likeness REAL NOT NULL DEFAULT 1;
ALTER TABLE pair ADD close INTEGER NOT NULL DEFAULT 1;
ALTER TABLE pair ADD exclusive INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pair ADD demoted_version INTEGER NOT NULL DEFAULT 0;
ALTER TABLE pair ADD decided_at REAL NOT NULL DEFAULT 0;
ALTER TABLE pair ADD run_id INTEGER;
UPDATE pair SET decided_at = dismissed, exclusive = kind != 'duplicate', demoted_version = coalesce(
    (SELECT max(version) FROM history WHERE fact_id = demoted AND cause = 'contradicted'), 0);
CREATE INDEX pair_by_kind ON pair (kind, likeness) WHERE NOT dismissed;
CREATE INDEX pair_by_decision ON pair (decided_at) WHERE decided_at > 0;
CREATE INDEX pair_by_run ON pair (run_id) WHERE run_id IS NOT NULL;
ALTER TABLE dismissal ADD holds INTEGER NOT NULL DEFAULT 1;
ALTER TABLE dismissal ADD decided_at REAL NOT NULL DEFAULT 1;
ALTER TABLE search_log ADD weak INTEGER NOT NULL DEFAULT 0;

CREATE TABLE project (
    key TEXT PRIMARY KEY,  -- as in fact.project
    name TEXT NOT NULL,
    remote TEXT NOT NULL,
    path TEXT NOT NULL,
    merged_into TEXT,
    merged_by INTEGER,
    version INTEGER NOT NULL
);
CREATE TABLE project_folder (
    folder TEXT NOT NULL,
    remote TEXT NOT NULL,
    project TEXT NOT NULL,
    PRIMARY KEY (folder, remote)
);
CREATE INDEX fact_by_project ON fact (project, trashed_at, origin);
CREATE INDEX fact_unbriefed ON fact (id) WHERE unbriefed;
CREATE INDEX fact_in_briefing_order ON fact (
    project, pinned DESC, origin = 'imported', origin != 'stated' OR category = 'general',
    confirmations + helpful + locked > 0 DESC, min(trust, 0.5) DESC,
    iif(category = 'general' AND origin != 'imported', -id, id)
);

CREATE TABLE followed (
    root TEXT PRIMARY KEY,
    project TEXT NOT NULL,
    stamps TEXT NOT NULL,  -- JSON: {path: stamp}
    passed_at REAL NOT NULL,
    error TEXT NOT NULL
);
CREATE TABLE file_line (
    root TEXT NOT NULL,
    key INTEGER NOT NULL,
    file TEXT NOT NULL,
    fact_id INTEGER REFERENCES fact ON DELETE SET NULL,
    headings INTEGER NOT NULL,
    details INTEGER NOT NULL,
    present INTEGER NOT NULL,
    trail INTEGER NOT NULL,
    words INTEGER NOT NULL,
    PRIMARY KEY (root, key)
) WITHOUT ROWID;
CREATE INDEX file_line_by_fact ON file_line (fact_id);

-- Every further UUID of a fact that was added on several computers.
CREATE TABLE alias (
    uuid TEXT PRIMARY KEY,
    fact_id INTEGER NOT NULL REFERENCES fact ON DELETE CASCADE
) WITHOUT ROWID;
CREATE INDEX alias_by_fact ON alias (fact_id);
-- Facts that began as the second of two edits made apart.
CREATE TABLE fork (
    uuid TEXT PRIMARY KEY,
    origin TEXT NOT NULL
) WITHOUT ROWID;
CREATE INDEX fork_by_origin ON fork (origin);
-- This computer's files as they should be in the sync folder, and what it has read there.
CREATE TABLE sync_shard (
    shard INTEGER PRIMARY KEY,
    generation INTEGER NOT NULL,
    file BLOB NOT NULL
);
CREATE TABLE sync_file (name TEXT PRIMARY KEY, signature TEXT NOT NULL, header TEXT NOT NULL);
CREATE TABLE sync_mark (name TEXT PRIMARY KEY, value REAL NOT NULL);

-- What a hook has sent, and so does not send again.
CREATE TABLE conversation (
    id TEXT NOT NULL,
    fact_id INTEGER NOT NULL REFERENCES fact ON DELETE CASCADE,
    digest INTEGER,
    at REAL NOT NULL,
    PRIMARY KEY (id, fact_id)
) WITHOUT ROWID;
CREATE INDEX conversation_by_fact ON conversation (fact_id);

-- A format-1 process that is still running cannot write, so its backup would stay due and push
-- out a good one every five minutes. It finds that every job has just run, and why it must end.
ALTER TABLE job RENAME TO job_record;
CREATE VIEW job (name, ran_at, error) AS
    SELECT column1, strftime('%s', 'now') - 1, 'A newer Mnemo has this memory now: restart.'
    FROM (VALUES ('backup'), ('learn'), ('prune'));
DELETE FROM receipt
"""

_ROUTINE = ("retrieved", "decayed", "learned")
_PEOPLE = ("app", "cli", "python")
_FACT_COLUMNS = (
    *("content", "summary", "category", "tags", "project", "pinned", "trashed_at"),
    *("trust", "distrusted", "uuid", "asserted_at", "created_at"),
)
_UNDECIDED = {"locked": False, "rejected": False, "lost_to": "", "held": False, "unbriefed": False}


def _actor(change: Row) -> str:
    if change["cause"] == "imported" or (change["cause"] == "merged" and change.get("label")):
        return "import"
    if change["client"] == "mnemo" or change["cause"] in _ROUTINE:
        return "rule"
    return "person" if change["client"] in _PEOPLE else "assistant"


def _provenance(fact: Row, arrival: Row) -> Row:
    origin = "stated"
    never_restated = fact["asserted_at"] < fact["created_at"] + 1
    if arrival["cause"] == "imported" and not fact["asserted_at"]:
        origin = "imported"
    elif arrival["cause"] == "observed" and never_restated:
        origin = "observed"
    kind = {"import": "file", "person": "person"}.get(_actor(arrival), "client")
    return {
        "origin": origin,
        "source_kind": kind,
        "source_name": (arrival.get("label") or "") if kind == "file" else arrival["client"],
        "asserted_at": fact["asserted_at"] if origin == "stated" else 0.0,
        "saved_at": fact["asserted_at"] or fact["created_at"],
    }


def upgraded(fact: Row, changes: list[Row]) -> tuple[Row, list[Row]]:
    """What format 2 adds to a format-1 fact, and to each of its changes, oldest first.

    Change ids follow from what happened, so copies of one store, and its exports, agree on them.
    """
    added = _provenance(fact, changes[0])
    state = {name: fact[name] for name in _FACT_COLUMNS[:9]} | _UNDECIDED | {"confirmations": 0}
    state |= {name: added[name] for name in ("origin", "asserted_at", "saved_at")}
    state |= {name: bool(state[name]) for name in ("pinned", "distrusted")}
    states: list[Row] = []
    for change in reversed(changes):
        states.append(state | {"trust": change["trust"]})
        state = state | {name: before for name, (before, _) in change["fields"].items()}
    seen: Counter[str] = Counter()
    parents: tuple[str, ...] = ()
    more = []
    for change, then in zip(changes, reversed(states), strict=True):
        extra: Row = {"actor": _actor(change), "change_id": "", "parents": (), "state": None}
        if change["cause"] not in _ROUTINE:
            event = f"{change['at']!r} {change['cause']}" if parents else "arrival"
            seen[event] += 1
            name = f"{fact['uuid']} {event} {seen[event]}".encode()
            change_id = hashlib.blake2b(name, digest_size=12).hexdigest()
            extra |= {"change_id": change_id, "parents": parents, "state": then}
            parents = (change_id,)
        more.append(extra)
    return added, more


def _upgrade_rows(db: sqlite3.Connection) -> None:
    names = ("fact_id", "seq", "at", "cause", "client", "trust", "fields", "label")
    rows = db.execute(
        """SELECT fact_id, seq, history.at, cause, client, trust, fields, label
           FROM history LEFT JOIN run ON run.id = run_id ORDER BY fact_id, version"""
    )
    for fact_id, its in groupby(rows, itemgetter(0)):
        changes = [
            dict(zip(names, row, strict=True)) | {"fields": json.loads(row[6])} for row in its
        ]
        row = db.execute(f"SELECT {', '.join(_FACT_COLUMNS)} FROM fact WHERE id = ?", (fact_id,))
        added, more = upgraded(dict(zip(_FACT_COLUMNS, row.fetchone(), strict=True)), changes)
        assignments = ", ".join(f"{name} = :{name}" for name in added)
        db.execute(f"UPDATE fact SET {assignments} WHERE id = :id", added | {"id": fact_id})
        db.executemany(
            "UPDATE history SET actor = ?, change_id = ?, parents = ?, state = ? WHERE seq = ?",
            [
                (
                    *(one["actor"], one["change_id"], " ".join(one["parents"])),
                    one["state"] and json.dumps(one["state"], ensure_ascii=False),
                    change["seq"],
                )
                for change, one in zip(changes, more, strict=True)
            ],
        )


def migrate(db: sqlite3.Connection, now: float) -> None:
    for statement in _STATEMENTS.split(";\n"):  # executescript would commit the transaction.
        db.execute(statement)
    _upgrade_rows(db)

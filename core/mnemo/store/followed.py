"""Followed files, and which fact each line of an imported file became. Neither travels."""

import hashlib
import json
import sqlite3
from collections.abc import Iterable
from dataclasses import dataclass

from mnemo.store import projects


@dataclass(frozen=True)
class Followed:
    root: str
    """The file or folder that the user named."""
    project: str
    stamps: dict[str, str]
    """Of all that the last pass read."""
    passed_at: float
    error: str = ""


@dataclass(frozen=True)
class FileLine:
    key: int
    """A digest, so that a line's words do not outlive an erased fact."""
    file: str
    fact_id: int | None
    """None if it was declined or erased."""
    headings: int = 0
    details: int = 0
    """A digest of its summary, tags, category and date."""
    present: bool = True
    trail: int = 0
    words: int = 0
    """Digests of its headings, and of the rest without case and punctuation."""


def key_of(content: str) -> int:
    return int.from_bytes(hashlib.blake2b(content.encode(), digest_size=8).digest(), signed=True)


def everything(db: sqlite3.Connection) -> list[Followed]:
    rows = db.execute("SELECT * FROM followed ORDER BY root")
    return [Followed(root, key, json.loads(stamps), *rest) for root, key, stamps, *rest in rows]


def get(db: sqlite3.Connection, root: str) -> Followed | None:
    return next((one for one in everything(db) if one.root == root), None)


def project_of(db: sqlite3.Connection, root: str) -> str | None:
    """None if it is not followed."""
    one = get(db, root)
    return projects.current(db, one.project) if one else None


def save(db: sqlite3.Connection, one: Followed) -> None:
    values = (one.root, one.project, json.dumps(one.stamps), one.passed_at, one.error)
    db.execute("INSERT OR REPLACE INTO followed VALUES (?, ?, ?, ?, ?)", values)


def remove(db: sqlite3.Connection, root: str) -> bool:
    return bool(db.execute("DELETE FROM followed WHERE root = ?", (root,)).rowcount)


def roots(db: sqlite3.Connection) -> set[str]:
    """Of all imports, followed or not."""
    return {root for (root,) in db.execute("SELECT DISTINCT root FROM file_line")}


def lines(db: sqlite3.Connection, root: str) -> dict[int, FileLine]:
    rows = db.execute("SELECT * FROM file_line WHERE root = ?", (root,))
    return {row[1]: FileLine(*row[1:]) for row in rows}


def lines_of_file(db: sqlite3.Connection, file: str) -> list[FileLine]:
    return [
        FileLine(*row[1:]) for row in db.execute("SELECT * FROM file_line WHERE file = ?", (file,))
    ]


def forget_file(db: sqlite3.Connection, file: str) -> None:
    db.execute("DELETE FROM file_line WHERE file = ?", (file,))


def sources(db: sqlite3.Connection, project: str) -> list[str]:
    """The files, on any computer, that a project's facts came from."""
    query = "SELECT DISTINCT source_name FROM fact WHERE source_kind = 'file' AND project = ?"
    return [name for (name,) in db.execute(query, (project,))]


def save_lines(db: sqlite3.Connection, root: str, saved: Iterable[FileLine]) -> None:
    db.executemany(
        """REPLACE INTO file_line
        VALUES (?, ?, ?, (SELECT id FROM fact WHERE id = ?), ?, ?, ?, ?, ?)""",
        [(root, *vars(line).values()) for line in saved],
    )


def files_of(db: sqlite3.Connection, fact_id: int) -> set[str]:
    """That have or had a line for the fact."""
    query = "SELECT file FROM file_line WHERE fact_id = ?"
    return {file for (file,) in db.execute(query, (fact_id,))}


def is_shared(db: sqlite3.Connection, line: FileLine) -> bool:
    """Whether another line, of this file or another, stands for the same fact."""
    others = "SELECT 1 FROM file_line WHERE fact_id = ? AND present AND (file != ? OR key != ?)"
    return bool(db.execute(others, (line.fact_id, line.file, line.key)).fetchone())

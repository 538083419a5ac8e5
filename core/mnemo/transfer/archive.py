"""Whole facts with their history: Mnemo's JSONL export, and reading it or another store back."""

import json
import re
import sqlite3
from collections.abc import Iterator
from contextlib import closing
from dataclasses import asdict, dataclass, field, replace
from pathlib import Path
from typing import Any, TextIO

from pydantic import TypeAdapter, ValidationError

from mnemo.errors import MnemoError
from mnemo.facts import Fact
from mnemo.files import check_not_live
from mnemo.home import Home
from mnemo.settings import explain
from mnemo.store import backups, facts, history, pairs, surveys
from mnemo.store.connection import connect
from mnemo.store.history import Change
from mnemo.store.pairs import Pair
from mnemo.transfer.reading import read_text
from mnemo.transfer.rows import Skipped

MARK = "mnemo_export"
FORMAT = 1
_HEADER = re.compile(rf'\s*{{\s*"{MARK}"\s*:\s*(\d+)\s*}}\s*')


@dataclass(frozen=True)
class Record:
    fact: Fact
    history: list[Change]
    """Oldest first."""
    dismissed: list[str] = field(default_factory=list)
    pairs: list[Pair] = field(default_factory=list)
    """With facts that come earlier in the file, by the ids that they have there."""


@dataclass(frozen=True)
class Archive:
    format: str
    records: list[Record]
    skipped: list[Skipped]


_RECORD = TypeAdapter(Record)
_FACT = TypeAdapter(Fact)


def _records(db: sqlite3.Connection) -> Iterator[Record]:
    for fact in facts.everything(db):
        changes = [replace(one, run=None) for one in reversed(history.of_fact(db, fact.id))]
        earlier = [pair for pair in pairs.of_fact(db, fact.id) if pair.high == fact.id]
        yield Record(fact, changes, surveys.dismissals(db, fact.id), earlier)


def write_archive(db: sqlite3.Connection, out: TextIO) -> int:
    out.write(json.dumps({MARK: FORMAT}) + "\n")
    count = 0
    for record in _records(db):
        out.write(json.dumps(asdict(record), ensure_ascii=False) + "\n")
        count += 1
    return count


def read_archive(path: Path, home: Home, now: float) -> Archive | None:
    """None for any other kind of file."""
    check_not_live(path)
    if not path.is_file():
        return None
    with path.open("rb") as file:
        start = file.read(256)
    if start.startswith(b"SQLite format 3\0"):
        with backups.staged(path, home, now) as staged, closing(connect(staged)) as db:
            return Archive("Mnemo database", list(_records(db)), [])
    return _parse(path) if f'"{MARK}"'.encode() in start.replace(b"\0", b"") else None


def _parse(path: Path) -> Archive:
    lines = [(n, line) for n, line in enumerate(read_text(path).split("\n"), 1) if line.strip()]
    header = _HEADER.fullmatch(lines[0][1])
    if not header or int(header[1]) > FORMAT:
        raise MnemoError(f"{path.name} was exported by a newer Mnemo, or its first line is damaged")
    archive = Archive("Mnemo export", [], [])
    for number, line in lines[1:]:
        try:
            archive.records.append(_checked(_RECORD.validate_json(line)))
        except ValueError as error:
            cause = explain(error) if isinstance(error, ValidationError) else str(error)
            archive.skipped.append(Skipped(f"line {number}", cause))
    return archive


def _checked(record: Record) -> Record:
    """History is replayed and undone later, so each value in it must suit its field."""
    fact = record.fact
    if not fact.content.strip() or not 0 < fact.id < 2**53:
        raise ValueError("the fact has no content or no valid id")
    versions = [change.version for change in record.history]
    if versions != sorted(set(versions)) or versions[-1:] != [fact.version]:
        raise ValueError("its history is out of order")
    states: list[dict[str, Any]] = [{"trust": fact.trust}]
    for change in record.history:
        if any(
            name not in history.TRACKED or len(pair) != 2 for name, pair in change.fields.items()
        ):
            raise ValueError("its history names an unknown field")
        states += [{name: pair[side] for name, pair in change.fields.items()} for side in (0, 1)]
    for state in filter(None, states):
        if not 0 <= _FACT.validate_python({"id": 0, "uuid": "", "content": ""} | state).trust <= 1:
            raise ValueError("trust must be between 0 and 1")
    return record

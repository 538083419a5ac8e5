"""Writes the files in `first/`. Run it with the Python of a checkout of the release, c8f2043:

CHECKOUT/.venv/bin/python tests/release/record.py
"""

import json
import os
import sqlite3
import tempfile
from contextlib import chdir, closing, contextmanager
from pathlib import Path

import scenario

from mnemo import Caller, Edit, Memory

FIRST = Path(__file__).resolve().with_name("first")


@contextmanager
def scratch():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name).resolve()
        (folder / "shop/.git").mkdir(parents=True)
        (folder / "user").mkdir()
        os.environ.clear()
        os.environ.update(HOME=str(folder / "user"), MNEMO_MODEL="off")
        with chdir(folder / "shop"):
            yield


def live_for_a_while():
    """Leaves a store with every kind of row, in the release's own words."""
    now, codex = [1_760_000_000.0], Caller("codex")

    def clock():
        now[0] += 1
        return now[0]

    with Memory(clock=clock) as memory:
        memory.add(scenario.OLD_PORT, category="workflow", tags="api", caller=codex)
        memory.add(scenario.NEW_PORT, category="workflow", caller=codex)
        memory.add("The build timeout is 30 seconds")
        memory.add("The build timeout is 90 seconds")
        memory.mending.keep_both(3, 4)
        memory.add(scenario.REDIS, project="/srv/code/shop", caller=codex)
        memory.update(5, Edit("Sessions are cached in Valkey", "Session store"), codex)
        memory.update(memory.add("发布前先跑测试").fact.id, Edit(pinned=True))
        memory.add("Drinks coffee", supersedes=memory.add("Likes green tea").fact.id, caller=codex)
        memory.mending.dismiss(memory.add("Mail goes to ops@example.org").fact.id, "flagged")
        for helpful, fact_id in ((True, 2), (False, 8), (False, 8), (False, 8)):
            memory.rate(fact_id, helpful=helpful, caller=codex)
        Path("notes.md").write_text("## Billing\n- Invoices are sent monthly\n")
        memory.run_import(memory.preview_import(Path("notes.md")))
        memory.mending.erase([memory.add("Erased for good").fact.id])
        now[0] += 50 * 86_400
        memory.jobs.learn()
        memory.export(FIRST / "export.jsonl")


def as_sql(database):
    """`iterdump` cannot restore a full-text table, so its rows are written as ordinary ones."""
    with closing(sqlite3.connect(database)) as db:
        own = "sql NOT NULL AND name NOT LIKE 'fact_terms_%' AND name NOT LIKE 'sqlite_%'"
        made = db.execute(f"SELECT type, name, sql FROM sqlite_master WHERE {own}").fetchall()
        yield from (f"{sql};" for *_, sql in made)
        tables = [name for kind, name, sql in made if kind == "table" and "fts5vocab" not in sql]
        for table in [*tables, "sqlite_sequence"]:
            names = [row[1] for row in db.execute(f"PRAGMA table_info({table})")]
            columns = ["rowid"] * (table == "fact_terms") + names
            target = f"{table} ({', '.join(columns)})" if columns != names else table
            yield from ["DELETE FROM sqlite_sequence;"] * (table == "sqlite_sequence")
            for row in db.execute(
                f"SELECT {', '.join(map('quote({})'.format, columns))} FROM {table}"
            ):
                yield f"INSERT INTO {target} VALUES ({', '.join(row)});"
        yield "PRAGMA user_version = 1;\nPRAGMA journal_mode = WAL;\n"


def write(part):
    rows = (f"{json.dumps(k)}: {json.dumps(v, ensure_ascii=False)}" for k, v in part().items())
    (FIRST / f"{part.__name__}.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    FIRST.mkdir(exist_ok=True)
    for part in (scenario.options, scenario.commands, scenario.server, scenario.python):
        with scratch():
            write(part)
    with scratch():
        live_for_a_while()
        (FIRST / "store.sql").write_text("\n".join(as_sql(Path.home() / ".mnemo/facts.db")))
        write(scenario.stored)

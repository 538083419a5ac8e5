"""The one note per project on where the work stands. The next replaces its text."""

import uuid
from dataclasses import replace

from mnemo import limits
from mnemo.errors import MnemoError
from mnemo.facts import ANYONE, Caller, Fact
from mnemo.store import facts, handoffs
from mnemo.workspace import Transaction, Workspace

LONGEST = 500


def handoff(space: Workspace, project: str) -> Fact | None:
    """However old it is."""
    with space.database.read() as db:
        return handoffs.of_project(db, project)


def hand_off(space: Workspace, content: str, project: str, caller: Caller = ANYONE) -> Fact:
    content = limits.checked_content(content)
    if len(content) > LONGEST:
        raise MnemoError(f"The hand-off note has {len(content)} characters; the limit is {LONGEST}")
    with space.transaction(caller) as tx:
        return facts.get(tx.db, tx.once(lambda: _write(tx, content, project).id))


def _write(tx: Transaction, content: str, project: str) -> Fact:
    old = handoffs.of_project(tx.db, project)
    if old and old.locked and tx.actor != "person":
        raise MnemoError("The user has locked the hand-off note. Ask them to change or unlock it.")
    now = tx.now
    note = replace(
        old or Fact(0, str(uuid.uuid4()), content, project=project, created_at=now),
        content=content,
        summary=None,
        origin="handoff",
        source_kind="person" if tx.actor == "person" else "client",
        source_name=tx.client,
        updated_at=now,
        saved_at=now,
        decay_from=now,
        settled_at=now,
    )
    if old is None:
        return facts.insert(tx.db, note, tx.stamp("added"))
    if old.content == content:  # Said again, it counts as a change, so that its date travels.
        note = replace(note, confirmations=old.confirmations + 1)
    return tx.save(old, note, "updated")

"""A person's answer to what waits in the Inbox."""

import uuid
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from mnemo.errors import TextTakenError
from mnemo.facts import PERSON, Fact
from mnemo.store import facts, history
from mnemo.store.history import Change
from mnemo.workspace import Transaction, Workspace
from mnemo.write import edits, undo
from mnemo.write.fixes import Done, for_each


def _reviewed(tx: Transaction, fact_id: int) -> None:
    history.mark_reviewed(tx.db, fact_id, tx.run)
    facts.annotate(tx.db, tx.fact(fact_id), tx.stamp("kept"))


def keep(space: Workspace, fact_ids: Sequence[int], client: str = PERSON) -> Done:
    def act(tx: Transaction, fact: Fact) -> None:
        tx.save(fact, replace(fact, held=False), "updated")
        _reviewed(tx, fact.id)

    return for_each(space, "keep", fact_ids, act, client)


def _take_back(tx: Transaction, fact: Fact, changes: Sequence[Change], *, reject: bool) -> None:
    undone = fact
    if fact.trashed_at and any(change.arrival for change in changes):  # It came and went.
        tx.save(fact, replace(fact, rejected=reject, lost_to=""), "rejected")
        return
    for change in changes:
        undone = undo.without(tx, undone, change)
    if undone.trashed_at and not fact.trashed_at:
        undone = replace(fact, trashed_at=tx.now, rejected=reject)
    edits.apply(tx, fact, undone, "rejected" if reject else "reverted")
    if undone.trashed_at and not fact.trashed_at:
        for replaced in facts.replaced_by(tx.db, fact):
            with suppress(TextTakenError):
                edits.apply(tx, replaced, replace(replaced, trashed_at=None), "reverted")
                _reviewed(tx, replaced.id)
    elif reject and undone.content != fact.content:  # The refused wording needs a row of its own.
        wording = replace(fact, id=0, uuid=str(uuid.uuid4()), version=1, pinned=False, locked=False)
        stored = facts.insert(tx.db, replace(wording, trashed_at=tx.now), tx.stamp("added"))
        tx.save(stored, replace(stored, rejected=True), "rejected")


def revert(space: Workspace, fact_ids: Sequence[int], client: str = PERSON) -> Done:
    """Take back what waits: a new fact goes to the trash, and what it replaced returns. Of a
    refusal, it takes back the rejection."""

    def act(tx: Transaction, fact: Fact) -> None:
        waiting = history.unseen_of(tx.db, [fact.id])
        if waiting and waiting[0].cause == "refused":
            edits.apply(tx, fact, replace(fact, trashed_at=None), "restored")
        else:
            _take_back(tx, fact, waiting, reject=False)
        _reviewed(tx, fact.id)

    return for_each(space, "revert", fact_ids, act, client)


def reject(space: Workspace, fact_ids: Sequence[int], client: str = PERSON) -> Done:
    """As `revert`, and the text cannot be saved again. A fact with nothing waiting goes too."""

    def act(tx: Transaction, fact: Fact) -> None:
        if waiting := history.unseen_of(tx.db, [fact.id]):
            _take_back(tx, fact, waiting, reject=True)
        else:
            edits.remove(tx, fact.id, "rejected", rejected=True)
        _reviewed(tx, fact.id)

    return for_each(space, "reject", fact_ids, act, client)

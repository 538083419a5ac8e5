"""What a person has decided, and so nobody else may undo: locks and rejections."""

import sqlite3
from dataclasses import replace

from mnemo.errors import LockedError, RejectedError
from mnemo.facts import Fact
from mnemo.store import facts, history
from mnemo.workspace import Transaction


def check_unlocked(tx: Transaction, fact: Fact) -> None:
    if fact.locked and tx.actor != "person":
        raise LockedError(
            f"The user has locked fact {fact.id}, so nothing was changed. "
            "Ask the user to change or unlock it."
        )


def _stands(db: sqlite3.Connection, loser: Fact) -> bool:
    """The rejection of a conflict's loser ends when the winner changes."""
    if not loser.lost_to:
        return True
    uuid, _, digest = loser.lost_to.rpartition(":")
    winner = facts.by_uuid(db, uuid)
    return bool(winner and not winner.trashed_at and facts.wording(winner).endswith(f":{digest}"))


def rejections(db: sqlite3.Connection, content: str, project: str) -> list[Fact]:
    return [one for one in facts.rejected(db, content, project) if _stands(db, one)]


def admit(tx: Transaction, fact: Fact) -> None:
    """Before a text becomes live in a scope. A person who saves it takes their rejection back."""
    for rejected in rejections(tx.db, fact.content, fact.project):
        if tx.actor != "person":
            raise RejectedError(rejected.id)
        if rejected.id != fact.id:
            tx.save(rejected, replace(rejected, rejected=False), "updated")


def report(tx: Transaction, refusal: RejectedError) -> Fact:
    """Show the attempt in the Inbox, once however often it is made; returns the rejected fact."""
    fact = facts.get(tx.db, refusal.fact_id)
    if any(change.cause == "refused" for change in history.unseen_of(tx.db, [fact.id])):
        return fact
    return facts.annotate(tx.db, fact, replace(tx.stamp("refused"), run=None))

"""Going back: out of the trash, to an earlier version, or over one change or a whole run."""

from contextlib import suppress
from dataclasses import replace
from typing import Any

from mnemo import trust
from mnemo.errors import MnemoError, TextTakenError
from mnemo.facts import USABLE_TRUST, Fact
from mnemo.store import history
from mnemo.store.history import Change
from mnemo.workspace import Transaction, Workspace
from mnemo.write import edits

UNDONE = "undone"


def _at_version(fact: Fact, changes: list[Change], version: int) -> Fact:
    earlier: dict[str, Any] = {}
    for change in changes:  # Newest first, so the oldest `before` is the one that stays.
        if change.version == version:
            past = replace(fact, **earlier)
            hidden = past.distrusted and change.trust < USABLE_TRUST
            return replace(past, trust=change.trust, distrusted=hidden)
        earlier |= {name: before for name, (before, _) in change.fields.items()}
    raise MnemoError(f"Fact {fact.id} has no version {version}")


def restore(space: Workspace, tx: Transaction, fact_id: int, version: int | None) -> Fact:
    fact = past = tx.fact(fact_id)
    if version is not None:
        past = _at_version(fact, history.of_fact(tx.db, fact_id), version)
    past = replace(past, trashed_at=None)
    if past == fact:
        return fact
    if past.content != fact.content:
        past = replace(past, asserted_at=max(tx.now, fact.asserted_at))
    return edits.apply(space, tx, fact, trust.refreshed(past, tx.now), "restored")


def _without(fact: Fact, change: Change, now: float) -> Fact:
    """Take one change out and keep later ones: trust moves back by the same amount, and a field
    that has changed again stays as it is."""
    if change.arrival:
        return replace(fact, trashed_at=fact.trashed_at or now)
    earlier = {
        name: before
        for name, (before, after) in change.fields.items()
        if name != "trust" and getattr(fact, name) == after
    }
    before, after = change.fields.get("trust", (0, 0))
    helpful = max(0, fact.helpful - (change.cause == "helpful"))
    return trust.with_trust(replace(fact, helpful=helpful, **earlier), fact.trust + before - after)


def undo_change(space: Workspace, tx: Transaction, fact_id: int, version: int) -> Fact:
    fact = tx.fact(fact_id)
    change = next((one for one in history.of_fact(tx.db, fact_id) if one.version == version), None)
    if not change:
        raise MnemoError(f"Fact {fact_id} has no version {version}")
    undone = _without(fact, change, tx.now)
    if undone == fact:
        raise MnemoError("That change has been overwritten since; restore a version instead")
    return edits.apply(space, tx, fact, undone, UNDONE)


def undo_run(space: Workspace, tx: Transaction, run: int) -> int:
    """Returns how many facts changed back."""
    history.mark_undone(tx.db, run)
    changed = set()
    for change in history.of_run(tx.db, run):
        fact = tx.fact(change.fact_id)
        with suppress(TextTakenError):
            if edits.apply(space, tx, fact, _without(fact, change, tx.now), UNDONE) != fact:
                changed.add(fact.id)
    return len(changed)

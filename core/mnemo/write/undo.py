"""Going back: out of the trash, to an earlier version, or over one change or a whole run."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, Literal

from mnemo import trust
from mnemo.errors import LockedError, MnemoError, RejectedError, TextTakenError
from mnemo.facts import ANYONE, PERSON, USABLE_TRUST, Caller, Fact
from mnemo.store import facts, history, pairs
from mnemo.store.history import Change
from mnemo.text.warnings import has_secret
from mnemo.workspace import Transaction, Workspace
from mnemo.write import conflicts, edits, guards, projects
from mnemo.write.transactions import in_slices, writing

UNDONE = "undone"
MERGED_STORE = "store import"
"""The kind of run whose undoing stays on this computer."""
_RESTORED = ("content", "summary", "category", "tags", "project", "pinned", "distrusted")
_DELIBERATE = (*_RESTORED[:6], "locked", "confirmations")
"""A change to one of these shows that someone wants the fact as it is now."""


@dataclass(frozen=True)
class Undone:
    changed: int
    left_alone: int
    """Facts that were edited, pinned, locked or stated again since."""


def _at_version(fact: Fact, changes: Sequence[Change], version: int) -> Fact:
    earlier: dict[str, Any] = {}
    for change in changes:  # Newest first, so the oldest `before` is the one that stays.
        if change.version == version:
            then = change.state or earlier
            past = replace(fact, **{name: then[name] for name in _RESTORED if name in then})
            hidden = past.distrusted and change.trust < USABLE_TRUST
            return replace(past, trust=change.trust, distrusted=hidden)
        earlier |= {name: before for name, (before, _) in change.fields.items()}
    raise MnemoError(f"Fact {fact.id} has no version {version}")


def _check_keeps_secrets(fact: Fact, past: Fact, changes: Sequence[Change]) -> None:
    removal = next((one.cause for one in changes if "trashed_at" in one.fields), None)
    replaced = past.written != fact.written or (fact.trashed_at and removal != "removed")
    if replaced and has_secret(past.written):
        raise MnemoError(
            f"That text of fact {fact.id} holds a secret: only the user can restore it"
        )


def _restore(tx: Transaction, fact_id: int, version: int | None) -> None:
    fact = past = tx.fact(fact_id)
    changes = history.of_fact(tx.db, fact_id)
    if version is not None:
        past = _at_version(fact, changes, version)
    past = replace(past, trashed_at=None)
    if past == fact:
        return
    if tx.actor != "person":
        guards.check_unlocked(tx, fact)
        if fact.rejected:
            guards.admit(tx, fact)
        _check_keeps_secrets(fact, past, changes)
    if past.content != fact.content:
        past = edits.stated(past, tx.now, tx.tick())
    edits.apply(tx, fact, trust.refreshed(past, tx.now), "restored")


def restore_each(
    space: Workspace, fact_ids: Sequence[int], version: int | None = None, caller: Caller = ANYONE
) -> list[Fact | RejectedError]:
    """Bring facts back from the trash, or to an earlier version."""

    def refused_for(tx: Transaction, fact_id: int) -> int | None:
        try:
            _restore(tx, fact_id, version)
        except RejectedError as refusal:
            return guards.report(tx, refusal).id
        return None

    with writing(space, caller) as tx:
        refusals = tx.once(lambda: [refused_for(tx, fact_id) for fact_id in fact_ids])
        return [
            RejectedError(refused) if refused else facts.get(tx.db, fact_id)
            for fact_id, refused in zip(fact_ids, refusals, strict=True)
        ]


def without(tx: Transaction, fact: Fact, change: Change) -> Fact:
    """Take one change out and keep later ones: a field that has changed again stays as it is."""
    if change.arrival:
        return replace(fact, trashed_at=fact.trashed_at or tx.now)
    earlier = {
        name: before
        for name, (before, after) in change.fields.items()
        if name != "trust" and getattr(fact, name) == after
    }
    if earlier.keys() & {"content", "confirmations"}:
        earlier |= _dates_before(tx, change)
    before, after = change.fields.get("trust", (0, 0))
    helpful = max(0, fact.helpful - (change.cause == "helpful"))
    due = fact.trust
    if before != after:
        due = conflicts.trust_without(tx.db, fact, change.version, before - after)
    return trust.with_trust(replace(fact, helpful=helpful, **earlier), due)


def _dates_before(tx: Transaction, change: Change) -> dict[str, float]:
    states = (
        one.state for one in history.of_fact(tx.db, change.fact_id) if one.version < change.version
    )
    state = next(filter(None, states), None)
    return {name: state[name] for name in ("asserted_at", "saved_at")} if state else {}


def undo_change(space: Workspace, fact_id: int, version: int) -> Fact:
    with writing(space, PERSON) as tx:
        fact, changes = tx.fact(fact_id), history.of_fact(tx.db, fact_id)
        if not (change := next((one for one in changes if one.version == version), None)):
            raise MnemoError(f"Fact {fact_id} has no version {version}")
        if (undone := without(tx, fact, change)) == fact:
            raise MnemoError("That change has been overwritten since; restore a version instead")
        return edits.apply(tx, fact, undone, UNDONE)


def _wanted_since(fact: Fact, later: Sequence[Change]) -> bool:
    then = {name: before for change in later for name, (before, _) in change.fields.items()}
    return any(then[name] != getattr(fact, name) for name in _DELIBERATE if name in then)


def _undo_for_fact(
    reopened: set[int], travels: bool, tx: Transaction, fact_id: int
) -> Literal["changed", "left", "same"]:
    changes = history.of_fact(tx.db, fact_id)
    own = [change for change in changes if change.run == tx.run]
    if not own or own[0].cause == UNDONE:  # It is erased, or an undo was cut short after it.
        return "same"
    fact = undone = tx.fact(fact_id)
    if _wanted_since(fact, [one for one in changes if one.version > own[0].version]):
        return "left"
    for change in [one for one in own if one.arrival] or own:
        if not (change.cause == "conflict settled" and fact_id in reopened):
            undone = without(tx, undone, change)
    try:
        tx = replace(tx, travels=travels)
        return "same" if edits.apply(tx, fact, undone, UNDONE) == fact else "changed"
    except (TextTakenError, LockedError, RejectedError):
        return "left"


def undo_run(space: Workspace, run: int, who: Caller | str = PERSON) -> Undone:
    """Undo a job's run, an import, a settling or a bulk edit. Cut short, it can be repeated."""
    with space.snapshot() as db:
        travels = history.undoable_kind(db, run) != MERGED_STORE
        fact_ids, dismissed = history.facts_of_run(db, run), pairs.of_run(db, run)
    reopened = {pair.demoted for pair in dismissed if pair.demoted}
    outcomes = in_slices(space, who, fact_ids, partial(_undo_for_fact, reopened, travels), run)
    with writing(space, who) as tx:
        for pair in pairs.of_run(tx.db, run):
            conflicts.reopen(tx, pair)
        projects.unmerge(tx, run)
        history.unreview(tx.db, run)
        history.mark_undone(tx.db, run)
    return Undone(outcomes.count("changed"), outcomes.count("left"))

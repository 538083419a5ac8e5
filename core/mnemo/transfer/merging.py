"""Merging another store's facts into this one by UUID. Per field, the later change wins."""

from dataclasses import replace
from typing import Literal

from mnemo import trust
from mnemo.errors import MnemoError
from mnemo.facts import Fact
from mnemo.store import facts, history, pairs, surveys
from mnemo.transfer.archive import Record
from mnemo.workspace import Transaction, Workspace
from mnemo.write import edits
from mnemo.write.undo import UNDONE

Outcome = Literal["added", "updated", "known"]


class Merger:
    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._here: dict[int, int] = {}  # Their ids to ours.
        self.new_ids: dict[int, None] = {}

    def merge(self, tx: Transaction, record: Record) -> Outcome:
        theirs = record.fact
        outcome: Outcome = "known"
        if ours := facts.by_uuid(tx.db, theirs.uuid):
            fact = self._replay(tx, ours, record)
            outcome = "known" if fact == ours else "updated"
        elif echo := self._echo(tx, theirs):
            fact = echo
        else:
            outcome, fact = "added", self._insert(tx, record)
        self._here[theirs.id] = fact.id
        self._copy_decisions(tx, record, fact.id)
        return outcome

    def _echo(self, tx: Transaction, theirs: Fact) -> Fact | None:
        """Near-twins that came in the same file were two facts there, and stay two."""
        found = [] if theirs.trashed_at else facts.echoes(tx.db, theirs.content, theirs.project)
        return next(
            (f for f in found if f.id not in self.new_ids or f.content == theirs.content), None
        )

    def _insert(self, tx: Transaction, record: Record) -> Fact:
        """A fact keeps its id if this store has not used it."""
        free = record.fact.id > facts.highest_id(tx.db)
        fact = facts.insert(tx.db, record.fact if free else replace(record.fact, id=0), None)
        for change in record.history:  # Undoing its arrival is what undoes its import.
            run = tx.run if change.arrival else None
            history.append(tx.db, replace(change, fact_id=fact.id, run=run))
        self.new_ids[fact.id] = None
        return fact

    def _replay(self, tx: Transaction, ours: Fact, record: Record) -> Fact:
        changes = history.of_fact(tx.db, ours.id)
        if ours.trashed_at and not record.fact.trashed_at and changes[0].cause == UNDONE:
            ours = edits.apply(self._space, tx, ours, replace(ours, trashed_at=None), "imported")
        changed_at = {name: one.at for one in reversed(changes) for name in one.fields}
        for change in record.history:
            later = {
                name: after
                for name, (_, after) in change.fields.items()
                if change.at > changed_at.get(name, 0)
            }
            then = replace(tx, now=change.at, client=change.client)
            new = replace(ours, **later)
            ours = edits.apply(
                self._space, then, ours, trust.with_trust(new, new.trust), change.cause
            )
        seen = {ours.content, *(text for one in changes for text in one.fields.get("content", ()))}
        if record.fact.content not in seen:
            raise MnemoError(f"Fact {ours.id} has a later text here, which was kept")
        caught_up = replace(
            ours,
            settled_at=max(ours.settled_at, record.fact.settled_at),
            decay_from=max(ours.decay_from, record.fact.decay_from),
        )
        return tx.save(ours, caught_up, "imported")

    def _copy_decisions(self, tx: Transaction, record: Record, fact_id: int) -> None:
        for kind in record.dismissed:
            surveys.dismiss(tx.db, fact_id, kind)
        for pair in record.pairs:
            other = self._here.get(pair.low, fact_id)
            if other == fact_id:
                continue
            if known := pairs.between(tx.db, other, fact_id):
                pairs.save(tx.db, replace(known, dismissed=known.dismissed or pair.dismissed))
            else:
                low, high = sorted((other, fact_id))
                demoted = self._here.get(pair.demoted or 0)
                pairs.save(tx.db, replace(pair, low=low, high=high, demoted=demoted))

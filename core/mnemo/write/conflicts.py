"""Finding, recording and settling conflicts and duplicates."""

import sqlite3
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace

from mnemo import trust
from mnemo.errors import MnemoError
from mnemo.facts import GLOBAL, Fact, Progress
from mnemo.model.encoder import Encoder
from mnemo.search.precedence import currency
from mnemo.store import facts, pairs, state, vectors
from mnemo.store.pairs import Kind, Pair
from mnemo.store.vectors import Vector
from mnemo.text.verdict import Verdict, judge, read_ahead
from mnemo.workspace import MNEMO, Transaction, Workspace

SWEEP_BATCH = 20


@dataclass(frozen=True)
class Conflict:
    """Two facts that disagree or, in the audit's duplicates, repeat each other."""

    older: Fact
    newer: Fact


@dataclass(frozen=True)
class Comparison:
    other: Fact
    verdict: Verdict


@dataclass(frozen=True)
class Foreseen:
    """A new fact's neighbours by words, which hold until the store changes."""

    alike: list[int]
    epoch: str
    revision: int

    def still_true(self, db: sqlite3.Connection) -> bool:
        now = state.read(db)
        return (now.epoch, now.revision) == (self.epoch, self.revision)


def foresee(space: Workspace, content: str, project: str) -> Foreseen:
    """As much of `compare` as can be done while the fact is being encoded."""
    with space.database.read() as db:
        now = state.read(db)
        alike = space.searcher.alike_in_words(db, content, project)
        others = facts.by_id(db, alike).values()
    read_ahead([content, *(other.content for other in others)])
    return Foreseen(alike, now.epoch, now.revision)


def compare(
    space: Workspace,
    db: sqlite3.Connection,
    encoder: Encoder | None,
    fact: Fact,
    windows: Sequence[Vector],
    foreseen: Foreseen | None = None,
) -> list[Comparison]:
    """The neighbours that `fact` repeats or contradicts, closest first."""
    comparisons = []
    alike = foreseen.alike if foreseen and foreseen.still_true(db) else None
    neighbours = space.searcher.neighbours(db, encoder, fact.content, fact.project, windows, alike)
    for neighbour in neighbours:
        other = neighbour.fact
        if other.id == fact.id:
            continue
        old, new = (
            (fact, other) if fact.id and other.asserted_at > fact.asserted_at else (other, fact)
        )
        verdict = judge(old.content, new.content, neighbour.cosine)
        if verdict.kind == "conflict" or (verdict.kind == "same" and other.project == fact.project):
            comparisons.append(Comparison(other, verdict))
    return comparisons


def compare_stored(
    space: Workspace, db: sqlite3.Connection, encoder: Encoder | None, fact: Fact
) -> list[Comparison]:
    windows = vectors.of_facts(db, [fact.id], encoder.name).get(fact.id, []) if encoder else []
    return compare(space, db, encoder, fact, windows)


def record(tx: Transaction, fact: Fact, comparisons: Iterable[Comparison], *, punish: bool) -> int:
    """Store the pairs that are new; returns how many older facts lost trust."""
    demoted = 0
    for comparison in comparisons:
        other = comparison.other
        if other.id == fact.id or pairs.between(tx.db, fact.id, other.id):
            continue
        kind: Kind = "duplicate" if comparison.verdict.kind == "same" else "conflict"
        if other.project != fact.project:
            kind = "override"
        pair = Pair(min(fact.id, other.id), max(fact.id, other.id), kind)
        if punish and kind == "conflict" and comparison.verdict.clear and not other.pinned:
            old = tx.fact(other.id)
            lowered = trust.with_trust(old, old.trust - trust.CONFLICT_PENALTY)
            tx.save(old, lowered, "contradicted")
            pair = replace(pair, demoted=old.id, penalty=old.trust - lowered.trust)
            demoted += 1
        pairs.save(tx.db, pair)
    pairs.mark_compared(tx.db, fact.id)
    return demoted


def _refund(tx: Transaction, pair: Pair) -> Pair:
    if pair.demoted and pair.penalty:
        fact = tx.fact(pair.demoted)
        tx.save(fact, trust.with_trust(fact, fact.trust + pair.penalty), "conflict settled")
    return replace(pair, penalty=0.0)


def withdraw(tx: Transaction, fact_id: int) -> None:
    """A fact is gone or says something else now: those it contradicted get their trust back."""
    for pair in pairs.of_fact(tx.db, fact_id):
        if pair.demoted != fact_id:
            pairs.save(tx.db, _refund(tx, pair))


def forget(tx: Transaction, fact_id: int) -> None:
    """What was found or decided about a fact's old text does not hold for its new one."""
    for pair in pairs.of_fact(tx.db, fact_id):
        _refund(tx, pair)
    pairs.forget(tx.db, fact_id)


def keep_both(tx: Transaction, one: int, other: int) -> Pair:
    """Returns the pair as it was, for `reopen`."""
    if not (pair := pairs.between(tx.db, one, other)):
        raise MnemoError(f"Facts {one} and {other} are not in conflict")
    pairs.save(tx.db, replace(_refund(tx, pair), dismissed=True))
    return pair


def reopen(tx: Transaction, pair: Pair) -> None:
    """Take `keep_both` back, unless one of the facts says something else by now."""
    current = pairs.between(tx.db, pair.low, pair.high)
    if not current or not current.dismissed:
        return
    if pair.demoted and pair.penalty:
        old = tx.fact(pair.demoted)
        lowered = trust.with_trust(old, old.trust - pair.penalty)
        tx.save(old, lowered, "contradicted")
        pair = replace(pair, penalty=old.trust - lowered.trust)
    pairs.save(tx.db, pair)


def rivals(db: sqlite3.Connection, fact_id: int) -> list[Fact]:
    others = [pair.other(fact_id) for pair in pairs.unsettled(db, ["conflict"], [fact_id])]
    return list(facts.by_id(db, others).values()) if others else []


def listed(db: sqlite3.Connection, found: Sequence[Pair]) -> list[Conflict]:
    by_id = facts.by_id(db, {fact_id for pair in found for fact_id in (pair.low, pair.high)})
    return [Conflict(*sorted((by_id[pair.low], by_id[pair.high]), key=currency)) for pair in found]


def outdated(db: sqlite3.Connection, fact_ids: Iterable[int], project: str) -> set[int]:
    """Those of the facts that a later one, or one of this project, contradicts."""
    found = listed(db, pairs.unsettled(db, ("conflict", "override"), fact_ids))
    return {
        one.older.id
        for one in found
        if one.newer.project in (GLOBAL, project) and not one.newer.distrusted
    }


def sweep(space: Workspace, progress: Progress, only: Sequence[int] | None = None) -> int:
    """Compare the facts that have not met their neighbours yet. It changes no trust."""
    encoder = space.model.encoder()
    with space.database.read() as db:
        waiting = facts.ids(db, pairs.UNCOMPARED) if only is None else only
    for start in range(0, len(waiting), SWEEP_BATCH):
        progress(start, len(waiting))
        with space.database.read() as db:
            batch = facts.by_id(db, waiting[start : start + SWEEP_BATCH]).values()
            met = [(fact, compare_stored(space, db, encoder, fact)) for fact in batch]
        with space.transaction(MNEMO) as tx:
            for fact, comparisons in met:
                judged = [fact, *(comparison.other for comparison in comparisons)]
                current = facts.by_id(tx.db, (one.id for one in judged))
                if all(
                    one.id in current and current[one.id].content == one.content for one in judged
                ):
                    record(tx, fact, comparisons, punish=False)
    if waiting:
        progress(len(waiting), len(waiting))
    return len(waiting)

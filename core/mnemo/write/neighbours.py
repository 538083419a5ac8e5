"""Finding the stored facts that a fact repeats, contradicts or resembles. It only reads."""

import sqlite3
from collections import Counter
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from mnemo.facts import Fact
from mnemo.model.encoder import Encoder
from mnemo.search.precedence import chains, currency
from mnemo.search.searcher import Neighbour, measured, seen_with
from mnemo.store import facts, state, vectors
from mnemo.store.pairs import Kind
from mnemo.store.rows import Condition
from mnemo.store.vectors import Vector
from mnemo.text.verdict import ALIKE, Verdict, judge, overlap, read_ahead
from mnemo.workspace import Workspace

LOOK_ALIKES = 3
"""Kept for each scope. More would mostly be true neighbours; groups form through chains."""
CLOSE_SHARE = 0.4
"""Of the way from the look-alikes' threshold to equality."""


@dataclass(frozen=True)
class Comparison:
    other: Fact
    kind: Kind
    verdict: Verdict
    likeness: float
    close: bool


@dataclass(frozen=True)
class Lookahead:
    """A new fact's neighbours by words, which hold until the store changes."""

    ids: list[int]
    revision: tuple[str, int]


def revision(db: sqlite3.Connection) -> tuple[str, int]:
    now = state.read(db)
    return now.epoch, now.revision


def look_ahead(space: Workspace, content: str, project: str) -> Lookahead:
    """As much of `compare` as can be done while the fact is being encoded."""
    with space.database.read() as db:
        found = Lookahead(space.searcher.alike_in_words(db, content, project), revision(db))
        others = facts.by_id(db, found.ids).values()
    read_ahead([content, *(other.content for other in others)])
    return found


def _written_together(one: Fact, other: Fact) -> bool:
    """The lines of one file are all meant to hold, unless their dates differ."""
    marks = {(fact.origin, fact.source_name, fact.asserted_at) for fact in (one, other)}
    return one.origin == "imported" and len(marks) == 1


class Horizon:
    """The newest fact that each line of a file has to meet. Were the lines before it searched too,
    they would crowd out the older facts that it may contradict."""

    def __init__(self) -> None:
        self._last: Fact | None = None
        self._up_to = self._seen = 0

    def of(self, db: sqlite3.Connection, fact: Fact) -> int | None:
        last, self._last = self._last, fact
        if fact.origin != "imported":
            return None
        seen, self._seen = self._seen, facts.highest_id(db)
        if last and _written_together(fact, last):
            since = facts.by_id(db, range(seen + 1, self._seen + 1)).values()
            others = (one.id for one in since if not _written_together(fact, one))
            self._up_to = max(others, default=self._up_to)
        else:
            self._up_to = self._seen
        return self._up_to


def _kind(fact: Fact, other: Fact, verdict: Verdict, resembles: bool) -> Kind | None:
    if verdict.kind == "distinct":
        return "alike" if resembles else None
    if other.project != fact.project:
        return "override" if verdict.clear else "alike"
    return "duplicate" if verdict.kind == "same" else "conflict"


def compare(
    space: Workspace,
    db: sqlite3.Connection,
    encoder: Encoder | None,
    fact: Fact,
    windows: Sequence[Vector],
    ahead: Lookahead | None = None,
    left_behind: Collection[int] = (),
    up_to: int | None = None,
) -> list[Comparison]:
    """Closest first."""
    by_words = ahead.ids if ahead and ahead.revision == revision(db) else None
    found = space.searcher.neighbours(
        db, encoder, fact.content, fact.project, windows, by_words, up_to
    )

    def judged(neighbours: Sequence[Neighbour]) -> list[Comparison]:
        compared = (
            _compared(fact, other, cosine, encoder)
            for other, cosine in neighbours
            if other.id != fact.id
            and (other.id in left_behind or not _written_together(fact, other))
        )
        return list(filter(None, compared))

    comparisons = judged(found)
    # The latest of many values is no nearer than the rest, and must not be left the last word.
    close = {one.other.id: one.other for one in comparisons if one.close}
    others = seen_with(fact.project) & Condition("id != ?", (fact.id,))
    _, last = chains(db, close, others, lambda link: link.restates)
    ends = {link.new.id for link in last.values()} - {one.fact.id for one in found}
    return _nearest(comparisons + judged(measured(db, encoder, windows, sorted(ends))))


def _compared(
    fact: Fact, other: Fact, cosine: float | None, encoder: Encoder | None
) -> Comparison | None:
    old, new = sorted((other, fact), key=currency) if fact.id else (other, fact)
    verdict = judge(old.content, new.content)
    if encoder and cosine is not None:
        likeness, least = cosine, encoder.thresholds.alike
    else:
        likeness, least = overlap(old.content, new.content), ALIKE
    kind = _kind(fact, other, verdict, likeness >= least)
    close = kind != "alike" or likeness >= least + CLOSE_SHARE * (1 - least)
    return kind and Comparison(other, kind, verdict, likeness, close)


def _nearest(comparisons: Sequence[Comparison]) -> list[Comparison]:
    """With the latest, which may have no other to point to."""
    latest = max(comparisons, key=lambda one: one.other.asserted_at, default=None)
    kept, seen = [], Counter[str]()
    for one in sorted(comparisons, key=lambda one: -one.likeness):
        seen[one.other.project] += one.kind == "alike"
        if one.kind != "alike" or one is latest or seen[one.other.project] <= LOOK_ALIKES:
            kept.append(one)
    return kept


def compare_stored(
    space: Workspace, db: sqlite3.Connection, encoder: Encoder | None, fact: Fact
) -> list[Comparison]:
    windows = vectors.of_facts(db, [fact.id], encoder.name).get(fact.id, []) if encoder else []
    return compare(space, db, encoder, fact, windows)


def unchanged(db: sqlite3.Connection, judged: Sequence[Fact]) -> set[int]:
    """Those of the facts that are still live, with the text and scope that were judged."""
    current = facts.by_id(db, (fact.id for fact in judged))
    return {
        fact.id
        for fact in judged
        if (now := current.get(fact.id))
        and (now.content, now.project, now.trashed_at) == (fact.content, fact.project, None)
    }

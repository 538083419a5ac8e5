"""Which of two facts on one subject is the current one, and how hits show it.

Where both cannot hold, the current one comes first, whichever matched better. Among mere
look-alikes, which may all be true, the older only points to the newer.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from mnemo.facts import GLOBAL, Fact, Filter
from mnemo.search.hits import Hit
from mnemo.search.query import Query, anchors
from mnemo.store import facts, pairs
from mnemo.store.pairs import Pair
from mnemo.store.rows import Condition
from mnemo.text.entities import entities
from mnemo.text.tokens import terms

NEAR_TIE = 0.92
"""With this share of an older look-alike's relevance, the newer goes first. Any lower, and the
right one of many true facts on a subject is pushed down."""
LEADING = 3
"""The later look-alikes of this many hits are shown even if they match only weakly."""
LONGEST_CHAIN = 100
"""Steps, each of which skips as far ahead as it can."""


def currency(fact: Fact) -> tuple[bool, bool, bool, float, int]:
    """Sorts the outdated fact before the current one."""
    asserts = fact.origin != "observed"
    return not fact.held, asserts, fact.project != GLOBAL, fact.asserted_at, fact.id


def is_later(fact: Fact, other: Fact) -> bool:
    return fact.asserted_at > other.asserted_at and not fact.held


class Link(NamedTuple):
    """An unsettled pair, in order of `currency`."""

    old: Fact
    new: Fact
    pair: Pair

    @property
    def outdates(self) -> bool:
        return self.pair.exclusive and not self.old.protected and not self.new.held

    @property
    def restates(self) -> bool:
        """The later fact is surely about the same thing."""
        return self.pair.close and is_later(self.new, self.old)


def links(db: sqlite3.Connection, known: Mapping[int, Fact], where: Condition) -> list[Link]:
    """Between the known facts and any that satisfy `where`."""
    found = pairs.unsettled(db, pairs.KINDS, known)
    others = {fact_id for pair in found for fact_id in (pair.low, pair.high)} - known.keys()
    more = facts.select(db, facts.with_ids(others) & where, "recent") if others else []
    seen = {**known, **{fact.id: fact for fact in more}}
    both = ((seen.get(pair.low), seen.get(pair.high), pair) for pair in found)
    return [
        Link(min(one, other, key=currency), max(one, other, key=currency), pair)
        for one, other, pair in both
        if one and other
    ]


def chains(
    db: sqlite3.Connection,
    known: Mapping[int, Fact],
    where: Condition,
    follows: Callable[[Link], bool],
) -> tuple[list[Link], dict[int, Link]]:
    """A value that changed many times is linked to only a few of the others.

    Returns the links of the known facts and of those on their way, and for each fact from which
    one `follows`, a link straight to the end of its chain.
    """
    found: dict[Pair, Link] = {}
    steps: dict[int, Link] = {}
    reached, visited = known, set(known)
    for _ in range(LONGEST_CHAIN):
        if not reached:
            break
        more = sorted(links(db, reached, where), key=lambda link: currency(link.new))
        found |= {link.pair: link for link in more}
        taken = {link.old.id: link for link in more if link.old.id in reached and follows(link)}
        steps |= taken
        reached = {new.id: new for _, new, _ in taken.values() if new.id not in visited}
        visited.update(reached)
    for old, step in sorted(steps.items(), key=lambda item: currency(item[1].old), reverse=True):
        steps[old] = step._replace(new=steps.get(step.new.id, step).new)
    return list(found.values()), steps


def successors(found: Iterable[Link]) -> dict[int, list[Fact]]:
    """For each fact, the later ones that it is linked to."""
    later = defaultdict(list)
    for old, new, _ in found:
        if is_later(new, old):
            later[old.id].append(new)
        elif is_later(old, new):
            later[new.id].append(old)
    return later


def _names_its_value(query: Query, old: Fact, new: Fact) -> bool:
    """Whether the query asks for the old value itself, as `8041` does once the port is 8052."""
    old_terms, new_terms = (anchors(fact.content) for fact in (old, new))
    only_old, only_new, asked = old_terms - new_terms, new_terms - old_terms, set(query.anchors)
    named = asked & only_old
    if not named or asked & only_new:
        return False
    names = {term for entity in entities(old.content) for term in terms(entity.name)}
    numeric = any(character.isdigit() for term in named for character in term)
    # Where the new text is worded anew, what it leaves out may be the subject, not the value.
    swapped = named == only_old and len(only_new) <= len(only_old)
    return numeric or swapped or asked <= names


class _Order:
    def __init__(self, hits: Sequence[Hit]) -> None:
        self.hits = {hit.fact.id: hit for hit in hits}
        self.ids = list(self.hits)

    def insert(self, hit: Hit, place: int) -> None:
        self.hits[hit.fact.id] = hit
        self.ids.insert(place, hit.fact.id)

    def put_ahead(self, ahead: int, behind: int) -> None:
        if self.ids.index(ahead) > (place := self.ids.index(behind)):
            self.ids.remove(ahead)
            self.insert(replace(self.hits[ahead], score=self.hits[behind].score), place)


def _order_near_ties(order: _Order, later: Mapping[int, Sequence[Fact]]) -> None:
    steps = [(new, old) for old in order.ids for new in later.get(old, ()) if new.id in order.hits]
    for new, old in sorted(steps, key=lambda step: step[0].asserted_at):
        stale, fresh = order.hits[old], order.hits[new.id]
        if fresh.why.relevance >= NEAR_TIE * stale.why.relevance:
            order.put_ahead(new.id, old)


def _bring_in(order: _Order, last: Iterable[Link], allowed: set[int]) -> None:
    """The last word on a hit, though it did not match."""
    for old, new, _ in last:
        if old.id in order.hits and new.id not in order.hits and new.id in allowed:
            stale = order.hits[old.id]
            brought = Hit(new, stale.score, replace(stale.why, matched=()), stale.weak)
            order.insert(brought, order.ids.index(old.id) + 1)


def _order_corrections(order: _Order, found: Sequence[Link], query: Query | None) -> None:
    """The most current goes last, so that it ends up ahead of a whole chain of corrections."""
    for old, new, pair in sorted(found, key=lambda link: currency(link.new)):
        if not (pair.exclusive and old.id in order.hits and new.id in order.hits):
            continue
        ahead, behind = (old, new) if query and _names_its_value(query, old, new) else (new, old)
        order.put_ahead(ahead.id, behind.id)


def _newer(
    fact_id: int, later: Mapping[int, Sequence[Fact]], matching: set[int]
) -> tuple[int, ...]:
    """Latest first."""
    reached: dict[int, Fact] = {}
    waiting = [fact_id]
    while waiting:
        for new in later.get(waiting.pop(), ()):
            if new.id in matching and new.id not in reached:
                reached[new.id] = new
                waiting.append(new.id)
    return tuple(sorted(reached, key=lambda id_: (-reached[id_].asserted_at, -id_)))


def current_first(
    db: sqlite3.Connection,
    hits: Sequence[Hit],
    query: Query | None,
    wanted: Filter,
    runners_up: Sequence[Hit] = (),
) -> list[Hit]:
    """Mark and order hits. For a query, a correction that did not match is brought in.

    A later fact that the filter leaves out is not shown, but still marks the older.
    """
    order, where = _Order(hits), facts.searchable(wanted)
    seen = where | facts.searchable(Filter(projects=wanted.projects))
    known = {hit.fact.id: hit.fact for hit in hits}
    found, last = chains(db, known, seen, lambda link: link.pair.exclusive)
    if not found:
        return list(hits)
    later = successors(found)
    sought = {new.id for id_ in order.ids[:LEADING] for new in later.get(id_, ())} - known.keys()
    if joining := {hit.fact.id: hit for hit in runners_up if hit.fact.id in sought}:
        for hit in joining.values():
            order.insert(hit, len(order.ids))
        known = {id_: hit.fact for id_, hit in order.hits.items()}
        found, last = chains(db, known, seen, lambda link: link.pair.exclusive)
    found += last.values()
    later = successors(found)
    linked = {fact.id for old, new, _ in found for fact in (old, new)}
    allowed = linked
    if wanted != Filter(projects=wanted.projects):
        allowed = set(facts.ids(db, facts.with_ids(linked) & where))
    if query:
        _order_near_ties(order, later)
        _bring_in(order, last.values(), allowed)
    _order_corrections(order, found, query)
    rivals: defaultdict[int, set[int]] = defaultdict(set)
    for old, new, pair in found:
        if pair.kind in ("conflict", "override"):
            rivals[old.id].add(new.id)
            rivals[new.id].add(old.id)
    outdated = {link.old.id for link in found if link.outdates}
    matching = {*order.ids, *(hit.fact.id for hit in runners_up), *(linked - allowed)}
    if query is None:  # A list has no better or worse matches.
        matching = linked
    return [
        replace(
            order.hits[id_],
            conflicts=tuple(sorted(rivals[id_], reverse=True)),
            outdated=id_ in outdated,
            newer=_newer(id_, later, matching),
        )
        for id_ in order.ids
    ]

"""Of two facts in an open conflict, the current one comes first, whichever matched better."""

import sqlite3
from collections.abc import Sequence
from dataclasses import replace

from mnemo.facts import GLOBAL, Fact
from mnemo.search.hits import Explanation, Hit
from mnemo.search.query import Query, parse
from mnemo.store import facts, pairs
from mnemo.store.rows import Condition
from mnemo.text.entities import entities
from mnemo.text.tokens import terms


def currency(fact: Fact) -> tuple[bool, float, int]:
    """Sorts the outdated fact before the current one."""
    return fact.project != GLOBAL, fact.asserted_at, fact.id


def _names_its_value(query: Query, old: Fact, new: Fact) -> bool:
    """Whether the query asks for the old value itself, as `8041` does once the port is 8052."""
    old_terms, new_terms = (set(parse(fact.content).anchors) for fact in (old, new))
    only_old, asked = old_terms - new_terms, set(query.anchors)
    named = asked & only_old
    if not named or asked & (new_terms - old_terms):
        return False
    names = {term for entity in entities(old.content) for term in terms(entity.name)}
    numeric = any(character.isdigit() for term in named for character in term)
    return numeric or named == only_old or asked <= names


def current_first(
    db: sqlite3.Connection, hits: Sequence[Hit], query: Query | None, where: Condition
) -> list[Hit]:
    """Mark conflicts and order them. For a query, a correction that did not match is brought in."""
    by_id = {hit.fact.id: hit for hit in hits}
    open_pairs = pairs.unsettled(db, ("conflict", "override"), by_id)
    if not open_pairs:
        return list(hits)
    involved = {fact_id for pair in open_pairs for fact_id in (pair.low, pair.high)}
    visible = {
        fact.id: fact for fact in facts.select(db, facts.with_ids(involved) & where, "recent")
    }
    ranked = [
        sorted((visible[pair.low], visible[pair.high]), key=currency)
        for pair in open_pairs
        if pair.low in visible and pair.high in visible
    ]
    order = list(by_id)
    # The most current goes last, so that it ends up ahead of a whole chain of corrections.
    for old, new in sorted(ranked, key=lambda pair: currency(pair[1])):
        if old.id not in by_id or (query is None and new.id not in by_id):
            continue
        stale = by_id[old.id]
        if new.id not in by_id:
            by_id[new.id] = Hit(new, stale.score, Explanation(stale.why.relevance), stale.weak)
            order.insert(order.index(old.id) + 1, new.id)
        ahead, behind = (old, new) if query and _names_its_value(query, old, new) else (new, old)
        if order.index(ahead.id) > (place := order.index(behind.id)):
            order.remove(ahead.id)
            order.insert(place, ahead.id)
            by_id[ahead.id] = replace(by_id[ahead.id], score=by_id[behind.id].score)
    for old, new in ranked:
        for fact, other in ((old, new), (new, old)):
            if hit := by_id.get(fact.id):
                outdated = hit.outdated or fact is old
                by_id[fact.id] = replace(
                    hit, conflicts=(*hit.conflicts, other.id), outdated=outdated
                )
    return [by_id[fact_id] for fact_id in order]

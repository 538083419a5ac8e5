"""Facts by the entities that they mention: probe, related and reason."""

import sqlite3
from collections.abc import Sequence
from functools import reduce
from operator import and_
from typing import Literal

from mnemo.errors import MnemoError
from mnemo.facts import Filter
from mnemo.search.hits import Explanation, Found, Hit
from mnemo.search.precedence import current_first
from mnemo.store import facts, mentions, text_index
from mnemo.store.rows import Condition
from mnemo.text.tokens import fold, has_han, pieces, word_terms

Lookup = Literal["probe", "related", "reason"]
PLACE_DISCOUNT = 0.05
MOST_NAMES = 20


def _literally(name: str) -> Condition:
    """The name as written and, unless it is Chinese, as whole words: Go is not in Django."""
    words = [word_terms(piece)[0] for piece in pieces(name) if not has_han(piece)]
    written = text_index.containing([name])
    return text_index.holding(words) & written if words else written


def _about(db: sqlite3.Connection, name: str) -> Condition:
    keys = {fold(name)}
    for alias in text_index.synonyms(db, "alias"):
        if fold(name) in alias:
            keys.update(alias)
    known = mentions.mentioning(keys)
    return known if facts.count(db, known & facts.searchable(Filter())) else _literally(name)


def look_up(
    db: sqlite3.Connection, lookup: Lookup, names: Sequence[str], wanted: Filter, limit: int
) -> Found:
    if len(names) > MOST_NAMES:
        raise MnemoError(f"entities has {len(names)} names; the limit is {MOST_NAMES}")
    where = facts.searchable(wanted)
    about = reduce(and_, (_about(db, name) for name in names))
    if lookup == "related":
        about = mentions.related_to(about & facts.searchable(Filter(projects=wanted.projects)))
    hits = [
        Hit(fact, fact.trust * max(0.0, 1 - PLACE_DISCOUNT * place), Explanation(1.0))
        for place, fact in enumerate(facts.select(db, about & where, "trust", limit))
    ]
    return Found(tuple(current_first(db, hits, None, wanted)), ("ENTITY",))

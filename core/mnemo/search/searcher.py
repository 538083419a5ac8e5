"""Hybrid search: candidates by words and by meaning, ranked together. It only reads."""

import sqlite3
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from typing import NamedTuple

from mnemo.facts import GLOBAL, Fact, Filter
from mnemo.model.encoder import Encoder
from mnemo.search import ranking
from mnemo.search.hits import Found
from mnemo.search.keyword import Overlap, TermCounts, Words, sharing_rare_terms
from mnemo.search.meaning import VectorIndex, closeness, direction
from mnemo.search.precedence import current_first
from mnemo.search.query import Query, anchors, parse
from mnemo.search.relevance import Candidate, relevances, shortlist
from mnemo.store import facts, state, text_index, vectors
from mnemo.store.rows import Condition
from mnemo.store.vectors import Vector

CANDIDATES = 20
"""By words, and as many by meaning. More find no more answers."""
RANKED = 10
"""However few are asked for, so that those point to the later look-alikes among these."""
NEIGHBOURS = 6
LAST_ID = 2**63 - 1
NEIGHBOUR_TEXT = 600
"""Characters of a new fact by which its neighbours are looked up."""

_ByWords = tuple[Query, Words, list[str], dict[int, Overlap], dict[int, list[Vector]]]


class Neighbour(NamedTuple):
    fact: Fact
    cosine: float | None


def seen_with(project: str) -> Condition:
    together = None if project == GLOBAL else (GLOBAL, project)
    return facts.searchable(Filter(min_trust=0, projects=together))


def measured(
    db: sqlite3.Connection, encoder: Encoder | None, windows: Sequence[Vector], ids: Sequence[int]
) -> list[Neighbour]:
    """Those facts as neighbours of the one with these vectors, closest first."""
    if not ids:
        return []
    cosines = {}
    if encoder and windows:
        towards, stored = direction(windows), vectors.of_facts(db, ids, encoder.name)
        cosines = {id_: float(direction(its) @ towards) for id_, its in stored.items()}
    found = facts.by_id(db, ids)
    nearest_first = sorted(dict.fromkeys(ids), key=lambda id_: -cosines.get(id_, 0))
    return [Neighbour(found[id_], cosines.get(id_)) for id_ in nearest_first]


class Searcher:
    def __init__(self) -> None:
        self._index = VectorIndex()
        self._counts = TermCounts()
        self._learned: list[tuple[str, str]] = []
        self._revision = -1
        self.pool = ThreadPoolExecutor(8, "keyword search")
        """For work that costs no time beside the model, which lets go of the interpreter."""

    def close(self) -> None:
        self.pool.shutdown(wait=False)

    def catch_up(self, db: sqlite3.Connection, encoder: Encoder | None) -> None:
        current = state.read(db)
        if current.revision != self._revision:
            self._counts.resize(facts.highest_id(db))
            self._learned = text_index.synonyms(db, "translation")
            self._revision = current.revision
        if encoder:
            self._index.catch_up(db, current.epoch, encoder.name)

    def search(
        self,
        db: sqlite3.Connection,
        encoder: Encoder | None,
        text: str,
        wanted: Filter,
        limit: int,
        now: float,
        half_life_days: float,
    ) -> Found:
        self.catch_up(db, encoder)
        where = facts.searchable(wanted)
        breadth = max(CANDIDATES, limit * 3 // 2)

        def by_words() -> _ByWords:
            query = parse(text, self._learned)
            words = Words(db, query, self._counts)
            ids, stages = words.candidates(wanted, breadth)
            stored = vectors.of_facts(db, ids, encoder.name) if encoder else {}
            return query, words, stages, words.overlaps(ids), stored

        # The inputs come first, or each small step of theirs would wait for the other thread.
        inputs = encoder.inputs(text) if encoder else None
        keywords = self.pool.submit(by_words)
        try:
            asked = encoder.run(inputs) if encoder and inputs else None
            centre = self._index.centre
            scan = asked and self._index.scan(asked.pooled, centre)
        finally:  # The other thread must be done with the connection before it is used or returned.
            query, words, stages, overlaps, stored = keywords.result()
        stage_of, close = dict.fromkeys(overlaps, stages[-1]), {}
        if encoder and asked and scan and query.words:
            stages.append("MEANING")
            nearest = scan.nearest(db, where, breadth)
            more = [id_ for id_ in nearest if id_ not in overlaps]
            overlaps |= words.overlaps(more)
            stored |= vectors.of_facts(db, more, encoder.name)
            close = closeness(asked, stored, centre, encoder.thresholds)
        candidates = {
            id_: Candidate(overlap, close.get(id_), stage_of.get(id_))
            for id_, overlap in overlaps.items()
        }
        values = relevances(query, candidates)
        found = list(facts.by_id(db, shortlist(candidates, values, max(limit, RANKED))).values())
        hits = ranking.score(query, found, candidates, values, now, half_life_days)
        shown = ranking.worth_showing(hits, set(stage_of))[:limit]
        return Found(tuple(current_first(db, shown, query, wanted, hits)[:limit]), tuple(stages))

    def alike_in_words(
        self, db: sqlite3.Connection, content: str, project: str, up_to: int | None = None
    ) -> list[int]:
        """The half of `neighbours` that needs no vectors."""
        self.catch_up(db, None)
        terms = anchors(content[:NEIGHBOUR_TEXT])
        return sharing_rare_terms(
            db, terms, self._counts, seen_with(project), NEIGHBOURS + 1, up_to or LAST_ID
        )

    def neighbours(
        self,
        db: sqlite3.Connection,
        encoder: Encoder | None,
        content: str,
        project: str,
        windows: Sequence[Vector],
        alike: Sequence[int] | None = None,
        up_to: int | None = None,
    ) -> list[Neighbour]:
        """The live facts most like `content` among those seen together with it, closest first.
        None has an id above `up_to`."""
        if up_to == 0:
            return []
        self.catch_up(db, encoder)
        ids = list(self.alike_in_words(db, content, project, up_to) if alike is None else alike)
        if encoder and windows:
            where = seen_with(project) & Condition("id <= ?", (up_to or LAST_ID,))
            scan = self._index.scan(direction(windows), up_to=up_to)
            ids += scan.nearest(db, where, NEIGHBOURS + 1)
        return measured(db, encoder, windows, ids)

"""Hybrid search: candidates by words and by meaning, ranked together. It only reads."""

import sqlite3
from collections.abc import Sequence
from dataclasses import dataclass
from statistics import median

from mnemo.facts import GLOBAL, Fact, Filter
from mnemo.model.encoder import Encoder
from mnemo.search import ranking
from mnemo.search.hits import Found
from mnemo.search.keyword import TermCounts, Words
from mnemo.search.meaning import VectorIndex, closeness, direction
from mnemo.search.precedence import current_first
from mnemo.search.query import parse
from mnemo.store import facts, state, text_index, vectors
from mnemo.store.database import Database
from mnemo.store.text_index import Terms
from mnemo.store.vectors import Vector

CANDIDATES = 30
"""From each side, words and meaning."""
NEIGHBOURS = 6
NEIGHBOUR_TEXT = 600
"""Characters of a new fact by which its neighbours are looked up."""
_NO_TERMS = Terms([], [], [], [])


@dataclass(frozen=True)
class Neighbour:
    fact: Fact
    cosine: float | None


class Searcher:
    def __init__(self, database: Database) -> None:
        self._index = VectorIndex(database)
        self._counts = TermCounts()
        self._learned: list[tuple[str, str]] = []
        self._revision = -1

    def catch_up(self, db: sqlite3.Connection, encoder: Encoder | None) -> None:
        current = state.read(db)
        if current.revision != self._revision:
            self._counts.resize(text_index.size(db))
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
        query = parse(text, self._learned)
        where = facts.searchable(wanted)
        breadth = max(CANDIDATES, limit * 3 // 2)
        words = Words(db, query, self._counts)
        by_words, stages = words.candidates(wanted, breadth)
        stage_of = dict.fromkeys(by_words, stages[-1])
        ids, close = set(by_words), {}
        if encoder and query.words:
            stages.append("MEANING")
            asked, mean = encoder.encode(text), self._index.mean
            ids.update(self._index.nearest(db, asked.pooled - mean, where, breadth))
            close = closeness(asked, vectors.of_facts(db, ids, encoder.name), mean)
        terms = text_index.terms_of(db, ids)
        usual = median([len(its.body) for its in terms.values()] or [1]) or 1
        candidates = [
            ranking.Candidate(
                fact,
                words.overlap(terms.get(id_, _NO_TERMS), usual),
                close.get(id_),
                stage_of.get(id_),
            )
            for id_, fact in facts.by_id(db, ids).items()
        ]
        hits = ranking.score(query, candidates, now, half_life_days)
        faded_too = wanted.min_trust is not None or wanted.state != "live"
        hits = ranking.worth_showing(hits, set(by_words), faded_too=faded_too)
        return Found(tuple(current_first(db, hits[:limit], query, where)[:limit]), tuple(stages))

    def neighbours(
        self,
        db: sqlite3.Connection,
        encoder: Encoder | None,
        content: str,
        project: str,
        windows: Sequence[Vector],
    ) -> list[Neighbour]:
        """The live facts most like `content` among those seen together with it, closest first."""
        self.catch_up(db, encoder)
        together = None if project == GLOBAL else (GLOBAL, project)
        where = facts.searchable(Filter(min_trust=0, projects=together))
        words = Words(db, parse(content[:NEIGHBOUR_TEXT]), self._counts)
        ids = words.by_terms(where, NEIGHBOURS + 1)
        cosines = {}
        if encoder and windows:
            towards = direction(windows)
            ids += self._index.nearest(db, towards, where, NEIGHBOURS + 1)
            stored = vectors.of_facts(db, ids, encoder.name)
            cosines = {id_: float(direction(its) @ towards) for id_, its in stored.items()}
        found = facts.by_id(db, ids)
        nearest_first = sorted(dict.fromkeys(ids), key=lambda id_: -cosines.get(id_, 0))
        return [Neighbour(found[id_], cosines.get(id_)) for id_ in nearest_first]

"""How well a candidate's text answers a query, from its words and its meaning."""

import math
from collections.abc import Mapping
from typing import NamedTuple

from mnemo.search.keyword import Overlap
from mnemo.search.meaning import Closeness
from mnemo.search.query import Query

TOKENS_WEIGHT = 0.4
WHOLE_WEIGHT = 0.4
WORDS_WEIGHT = 0.16
OTHER_LANGUAGE_GAIN = 0.33
"""A fact in the other language cannot earn the words' share, so its tokens count for more."""
TRANSLATED_CEILING = 0.85
"""Facts that match by translation alone stay this far below any that holds the query as written."""
STAGE_RELEVANCE = {"LIKE": 0.45, "CHARS": 0.25, "CATEGORY": 0.25, "PERSONAL": 0.9}
"""The later keyword stages find facts that share no whole term with the query."""

NEAR_TIE = 0.93
"""What trust, age and category together can make up for."""
COVERED, COVERED_WITHOUT_MEANING = 0.6, 0.25
"""The share of a query's words with which a fact is no weak match."""
WORDS_EVIDENCE, USUAL_WORDS = 0.15, 0.2
"""Sharing more or fewer words than usual moves the model's verdict a little."""


class Candidate(NamedTuple):
    words: Overlap
    close: Closeness | None
    stage: str | None
    """The keyword stage that found it."""

    @property
    def evidence(self) -> float | None:
        """From 0 on, the fact answers the query. Relevance only says which fact comes closest."""
        words = WORDS_EVIDENCE * (min(self.words.bm25, 1) - USUAL_WORDS)
        return self.close.answers + words if self.close else None

    @property
    def weak(self) -> bool:
        needed = COVERED if self.close else COVERED_WITHOUT_MEANING
        covered = self.words.matched and self.words.containment >= needed
        if covered or self.stage in ("LIKE", "PERSONAL"):
            return False
        return self.evidence is None or self.evidence < 0


def _relevance(query: Query, candidate: Candidate, best_bm25: float) -> float:
    words, close, stage = candidate
    if close:
        gain = 1 + OTHER_LANGUAGE_GAIN * (words.chinese != query.chinese)
        meaning = TOKENS_WEIGHT * gain * close.tokens + WHOLE_WEIGHT * close.whole
        value = max(0.0, meaning) + WORDS_WEIGHT * words.bm25 / max(1, best_bm25)
    else:
        value = 0.5 * words.bm25 / best_bm25 + 0.5 * (0.3 * words.jaccard + 0.7 * words.containment)
    return value + max(0.0, 1 - value) * STAGE_RELEVANCE.get(stage or "", 0)


def relevances(query: Query, candidates: Mapping[int, Candidate]) -> dict[int, float]:
    best_bm25 = max((one.words.bm25 for one in candidates.values()), default=0) or 1
    values = {id_: _relevance(query, one, best_bm25) for id_, one in candidates.items()}
    literal = [values[id_] for id_, one in candidates.items() if math.isclose(one.words.literal, 1)]
    others = [id_ for id_, one in candidates.items() if not one.words.literal]
    translated = [values[id_] for id_ in others if candidates[id_].words.matched]
    if literal and translated:
        factor = min(1.0, TRANSLATED_CEILING * min(literal) / max(translated))
        values |= {id_: values[id_] * factor for id_ in others}
    return values


def shortlist(
    candidates: Mapping[int, Candidate], values: Mapping[int, float], limit: int
) -> list[int]:
    """The candidates that could still make the first `limit` places: only those are loaded."""
    ranked = sorted(values, key=values.__getitem__, reverse=True)
    sure = [id_ for id_ in ranked if candidates[id_].stage or not candidates[id_].weak]
    if len(sure) <= limit:
        return ranked[: 2 * limit] + sure
    bar = NEAR_TIE * values[sure[limit - 1]]
    return [id_ for id_ in ranked if values[id_] >= bar]

"""Ordering candidates: relevance first, then length; trust and age only among near-equals."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from mnemo.facts import DAY, STARTING_TRUST, Fact, length_penalty
from mnemo.search.hits import Explanation, Hit
from mnemo.search.keyword import Overlap
from mnemo.search.meaning import Closeness
from mnemo.search.query import Query
from mnemo.text.tokens import fold, has_han

TOKENS_WEIGHT = 0.45
SENTENCE_WEIGHT = 0.22
"""Divided by the query's length: a word or two are better matched whole than token by token."""
WORDS_WEIGHT = 0.19
CHINESE_WORDS_WEIGHT = 0.36
"""A Chinese query's character pairs also span words, so even a good match covers fewer of them."""
OTHER_LANGUAGE_GAIN = 0.25
"""A fact in the other language cannot earn the words' share, so its meaning counts for more."""
EXACT_BONUS = 0.25
STAGE_RELEVANCE = {"LIKE": 0.45, "CHARS": 0.25, "CATEGORY": 0.25, "PERSONAL": 0.6}
"""The later keyword stages find facts that share no whole term with the query."""

UNRELATED_COSINE = 0.15
WEAK_COSINE = 0.35
WEAK_COVERAGE = 0.25
ON_TOPIC_COSINE = 0.25
WEAK_HITS, WEAK_HITS_OFF_TOPIC = 5, 2
"""A weak hit by meaning alone is returned only from among this many best. Right answers to short
queries and the best answers to off-topic ones have much the same cosines, so a hard floor would
cut both."""
CLEARLY_WORSE = 0.9
"""A long fact stays above every fact with less than this share of its relevance."""
FADED_SHARE = 0.75
"""A faded fact needs this share of the best relevance."""

TRUST_SWAY = 0.04
AGE_SWAY = 0.04
CATEGORY_SWAY = 0.02
VARIETY_SWAY = 0.005


@dataclass(frozen=True)
class Candidate:
    fact: Fact
    overlap: Overlap
    closeness: Closeness | None
    stage: str | None
    """The keyword stage that found it."""


def _exactness(query: Query, candidate: Candidate) -> float:
    """How much of the query is identifiers or quoted phrases that the fact holds as written."""
    if not query.literals or not candidate.overlap.matched:
        return 0.0
    fact = candidate.fact
    text = fold(f"{fact.content}\n{fact.summary or ''}\n{fact.tags}")
    held = sum(
        len(literal)
        for literal in query.literals
        if literal in text and re.search(rf"(?<![a-z0-9]){re.escape(literal)}(?![a-z0-9])", text)
    )
    return min(1.0, held / sum(map(len, query.words)))


def _relevance(query: Query, candidate: Candidate, best_bm25: float) -> float:
    words, close = candidate.overlap, candidate.closeness
    if close:
        meaning = TOKENS_WEIGHT * close.tokens + SENTENCE_WEIGHT * close.centred / query.length
        if has_han(candidate.fact.matched_text) != bool(query.chinese):
            meaning *= 1 + OTHER_LANGUAGE_GAIN * (1 - words.containment)
        weight = WORDS_WEIGHT + (CHINESE_WORDS_WEIGHT - WORDS_WEIGHT) * query.chinese
        return max(0.0, meaning) + weight * words.bm25
    similarity = 0.3 * words.jaccard + 0.7 * words.containment
    return 0.5 * words.bm25 / best_bm25 + 0.5 * similarity


def _relevances(query: Query, candidates: Sequence[Candidate]) -> list[float]:
    """Facts that match by translation alone stay below those that hold the query as written."""
    best_bm25 = max((one.overlap.bm25 for one in candidates), default=0) or 1
    scored = [(one.overlap, _relevance(query, one, best_bm25)) for one in candidates]
    literal = [value for words, value in scored if math.isclose(words.literal, 1)]
    translated = [value for words, value in scored if words.matched and not words.literal]
    if not literal or not translated:
        return [value for _, value in scored]
    factor = min(1.0, CLEARLY_WORSE**1.5 * min(literal) / max(translated))
    return [value * (1 if words.literal else factor) for words, value in scored]


def _standing(fact: Fact, named: set[str], now: float, half_life_days: float) -> float:
    standing = 1 + TRUST_SWAY * (fact.trust - STARTING_TRUST)
    if half_life_days:
        age = max(0.0, now - fact.updated_at) / DAY
        standing -= AGE_SWAY * (1 - 0.5 ** (age / half_life_days))
    return standing + CATEGORY_SWAY * (fact.category in named)


def _named_categories(query: Query, candidates: Sequence[Candidate]) -> set[str]:
    """The category that the query names, and those whose facts have one of its words as a tag."""
    words = set(map(fold, query.words))
    tagged = {
        one.fact.category
        for one in candidates
        if one.fact.tags and words.intersection(map(fold, one.fact.visible_tags))
    }
    return tagged | {query.category or ""}


def _is_weak(candidate: Candidate) -> bool:
    words, close = candidate.overlap, candidate.closeness
    if candidate.stage in ("LIKE", "PERSONAL") or (
        words.matched and words.containment >= WEAK_COVERAGE
    ):
        return False
    return not close or close.centred < WEAK_COSINE


def score(
    query: Query, candidates: Sequence[Candidate], now: float, half_life_days: float
) -> list[Hit]:
    """Every candidate as a hit, best first."""
    named = _named_categories(query, candidates)
    hits = []
    for one, relevance in zip(candidates, _relevances(query, candidates), strict=True):
        exactness = _exactness(query, one)
        relevance += (1 - min(1, relevance)) * STAGE_RELEVANCE.get(one.stage or "", 0)
        why = Explanation(
            relevance=relevance + EXACT_BONUS * exactness * bool(one.closeness),
            length_penalty=length_penalty(len(one.fact.matched_text)),
            standing=_standing(one.fact, named, now, half_life_days),
            matched=one.overlap.matched,
            coverage=one.overlap.containment,
            meaning=one.closeness.cosine if one.closeness else None,
            exact=exactness > 0,
        )
        if one.stage == "PERSONAL":
            about_user = one.fact.category == "identity"
            why = replace(why, relevance=0.4 + 0.3 * about_user + 0.2 * one.fact.trust)
        total = why.relevance * why.length_penalty * why.standing
        hits.append(Hit(one.fact, total, why, weak=_is_weak(one)))
    return _varied(_keep_long_matches_up(hits))


def _keep_long_matches_up(hits: list[Hit]) -> list[Hit]:
    lifted: list[Hit] = []
    for hit in sorted(hits, key=lambda hit: hit.why.relevance):
        if hit.why.length_penalty < 1:
            bar = CLEARLY_WORSE * hit.why.relevance
            worse = [other.score for other in lifted if other.why.relevance < bar]
            hit = replace(hit, score=max(hit.score, max(worse, default=0) * (1 + 2 * VARIETY_SWAY)))
        lifted.append(hit)
    return lifted


def _order(hit: Hit) -> tuple[float, float, int]:
    return -hit.score, -hit.fact.asserted_at, -hit.fact.id


def _varied(hits: list[Hit]) -> list[Hit]:
    """The best hit of each category gains a hair over further hits of a category already seen."""
    seen: set[str] = set()
    varied = []
    for hit in sorted(hits, key=_order):
        first = hit.fact.category not in seen
        varied.append(replace(hit, score=hit.score * (1 + VARIETY_SWAY)) if first else hit)
        seen.add(hit.fact.category)
    return sorted(varied, key=_order)


def worth_showing(hits: Sequence[Hit], by_words: set[int], *, faded_too: bool) -> list[Hit]:
    """Drop what matches by a faint likeness alone. A keyword match is never cut by its score."""
    best = max((hit.why.relevance for hit in hits), default=0)
    on_topic = any((hit.why.meaning or 0) >= ON_TOPIC_COSINE for hit in hits)
    places = WEAK_HITS if on_topic else WEAK_HITS_OFF_TOPIC
    kept = []
    for place, hit in enumerate(hits):
        if hit.fact.faded and not faded_too and hit.why.relevance < FADED_SHARE * best:
            continue
        hopeful = place < places and (hit.why.meaning or 0) >= UNRELATED_COSINE
        if hit.fact.id in by_words or hit.why.matched or not hit.weak or hopeful:
            kept.append(hit)
    return kept

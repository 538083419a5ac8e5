"""Results as JSON, in the npm server's shapes and within a reply's budget."""

import json
from collections.abc import Iterable, Sequence
from datetime import UTC, datetime
from typing import Any

from mnemo.facts import GLOBAL, Fact, length_penalty
from mnemo.jobs.learning import Learned
from mnemo.read.audit import Audit
from mnemo.search.hits import Hit
from mnemo.store.history import Change
from mnemo.text.entities import entities
from mnemo.text.tokens import fold, terms
from mnemo.write.additions import Added
from mnemo.write.conflicts import Conflict

Json = dict[str, Any]
BUDGET = 29_700
"""Characters for a reply's items, which keeps the whole near 30,000."""
MOST = 100
PREVIEW = 100
_HOW_TO_SETTLE = (
    "Both are stored and this one ranks first. If the other is outdated, remove it (action "
    "remove); if both are true, do nothing; if unsure, ask the user."
)


def to_text(reply: object) -> str:
    return json.dumps(reply, ensure_ascii=False, separators=(",", ":"))


def fitting(items: Iterable[Json], budget: int = BUDGET) -> list[Json]:
    """The items that fit; always the first, so that every fact can be read."""
    kept: list[Json] = []
    for item in items:
        budget -= len(to_text(item)) + 1
        if budget < 0 and kept:
            break
        kept.append(item)
    return kept


def cut_notice(*, over_budget: bool, limit: int = 0) -> Json:
    reasons = [f"limit was cut to {MOST}"] * (limit > MOST)
    reasons += ["the reply was cut to about 30,000 characters"] * over_budget
    return {"truncated": True, "note": " and ".join(reasons)} if reasons else {}


def listing(key: str, items: Iterable[Json], total: int, limit: int = 0) -> Json:
    kept = fitting(items)
    return {key: kept, "count": len(kept)} | cut_notice(over_budget=len(kept) < total, limit=limit)


def when(at: float | None) -> str | None:
    """In UTC."""
    return None if at is None else datetime.fromtimestamp(at, UTC).strftime("%Y-%m-%d %H:%M:%S")


def _present(**fields: object) -> Json:
    return {name: value for name, value in fields.items() if value}


def fact(one: Fact) -> Json:
    return {
        "factId": one.id,
        "content": one.content,
        "category": one.category,
        "tags": one.tags,
        "keywords": one.keywords,
        "summary": one.summary,
        "trustScore": round(one.trust, 6),
        "retrievalCount": one.retrievals,
        "helpfulCount": one.helpful,
        "lastRetrievedAt": when(one.retrieved_at),
        "createdAt": when(one.created_at),
        "updatedAt": when(one.updated_at),
    } | _present(state=one.state != "live" and one.state, pinned=one.pinned, project=one.project)


def hit(one: Hit) -> Json:
    found = one.fact
    return {
        "factId": found.id,
        "display": found.display,
        "category": found.category,
        "trustScore": round(found.trust, 2),
        "score": round(one.score, 3),
    } | marks(one)


def marks(one: Hit) -> Json:
    return _present(
        more=one.fact.display != one.fact.content,
        scope=one.fact.project != GLOBAL and "project",
        weak=one.weak,
        faded=one.fact.faded,
        outdated=one.outdated,
        conflicts=list(one.conflicts),
        flagged="injection" in one.fact.flags,
    )


def concerns(conflicts: Sequence[Fact], warnings: Sequence[str]) -> Json:
    return _present(
        conflicts=[{"fact_id": other.id, "content": other.display} for other in conflicts],
        hint=conflicts and _HOW_TO_SETTLE,
        warnings=warnings,
    )


def added(result: Added) -> Json:
    outcome = (
        {"status": "updated", "reason": "similar_fact_merged"}
        if result.merged
        else {"status": "added", "category": result.fact.category}
    )
    more = _present(contradicted_demoted=result.demoted) | concerns(
        result.conflicts, result.warnings
    )
    return {"fact_id": result.fact.id} | outcome | more


def observed(result: Added) -> Json:
    saved = result.fact
    outcome: Json = {"saved": False, "reason": "similar_exists", "fact_id": saved.id}
    if result.rewritten or not result.merged:
        outcome = added(result) | {
            "saved": True,
            "category": saved.category,
            "trust": saved.trust,
            "contradicted_demoted": result.demoted,
        }
    return outcome | concerns(result.conflicts, result.warnings)


def _jaccard(one: set[str], other: set[str]) -> float:
    return round(len(one & other) / max(1, len(one | other)), 3)


def contradiction(conflict: Conflict) -> Json:
    both = (conflict.older, conflict.newer)
    names = [{fold(entity.name) for entity in entities(one.content)} for one in both]
    overlap = _jaccard(*names)
    similarity = _jaccard(*(set(terms(one.content)) for one in both))
    return {
        "factA": fact(conflict.older) | {"content": conflict.older.display},
        "factB": fact(conflict.newer) | {"content": conflict.newer.display},
        "entityOverlap": overlap,
        "contentSimilarity": similarity,
        "contradictionScore": round(0.5 + max(overlap, similarity) / 2, 3),
        "sharedEntities": sorted(names[0] & names[1]),
    }


def change(one: Change) -> Json:
    changes = {
        name: dict(
            zip(("from", "to"), map(when, pair) if name == "trashed_at" else pair, strict=True)
        )
        for name, pair in one.fields.items()
    }
    return {
        "version": one.version,
        "at": when(one.at),
        "cause": one.cause,
        "client": one.client,
        "trust": round(one.trust, 6),
        "changes": changes,
    }


def learned(result: Learned) -> Json:
    return {rule: result.count(rule) for rule in ("promoted", "demoted", "aged")} | {
        "removed": 0,
        "unchanged": result.unchanged,
        "long_facts": [
            {
                "id": one.id,
                "content_length": len(one.content),
                "penalty": round(length_penalty(len(one.matched_text)), 3),
                "has_summary": bool(one.summary),
            }
            for one in result.long_facts
        ],
    }


def oversized(one: Fact) -> Json:
    preview = one.content[:PREVIEW]
    return {
        "fact_id": one.id,
        "length": len(one.content),
        "preview": preview,
        "category": one.category,
    }


def _pair(conflict: Conflict) -> Json:
    return {
        side: {"id": one.id, "preview": one.content[:PREVIEW]}
        for side, one in vars(conflict).items()
    }


def audit(report: Audit, budget: int = BUDGET) -> Json:
    long, unhelpful, aging, flagged, faded = report.facts.values()
    sections: dict[str, tuple[int, list[Json]]] = {
        "long_without_summary": (
            long.count,
            [{"id": one.id, "content_length": len(one.content)} for one in long.items],
        ),
        "low_helpful_rate": (
            unhelpful.count,
            [
                {
                    "id": one.id,
                    "rate": round(one.helpful / one.retrievals, 3),
                    "retrieval_count": one.retrievals,
                }
                for one in unhelpful.items
            ],
        ),
        "aging_candidates": (
            aging.count,
            [{"id": one.id, "last_retrieved_at": when(one.retrieved_at)} for one in aging.items],
        ),
        "conflicts": (report.conflicts.count, list(map(_pair, report.conflicts.items))),
        "duplicates": (report.duplicates.count, list(map(_pair, report.duplicates.items))),
        "flagged": (
            flagged.count,
            [{"id": one.id, "kinds": one.flags.split(",")} for one in flagged.items],
        ),
        "faded": (
            faded.count,
            [{"id": one.id, "trust": round(one.trust, 2)} for one in faded.items],
        ),
    }
    share = budget // max(1, sum(bool(count) for count, _ in sections.values()))
    lists = {name: fitting(items, share) for name, (_, items) in sections.items()}
    counts = {name: count for name, (count, _) in sections.items()}
    cut = any(len(lists[name]) < count for name, count in counts.items())
    totals = {"total_facts": report.total, "counts": counts, "uncompared": report.uncompared}
    return totals | lists | cut_notice(over_budget=cut)

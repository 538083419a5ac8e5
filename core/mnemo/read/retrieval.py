"""Reads on behalf of a client: cached, logged, and counted towards trust."""

import time
from collections.abc import Callable, Hashable, Sequence
from dataclasses import dataclass
from functools import partial
from sqlite3 import Connection
from typing import Literal

from mnemo import trust
from mnemo.facts import Caller, Filter
from mnemo.search.by_entity import Lookup
from mnemo.search.cache import Cache, Metrics
from mnemo.search.hits import Found, Hit
from mnemo.store import facts, search_log, state
from mnemo.workspace import Transaction, Workspace

Fit = Callable[[Sequence[Hit]], int]
"""How many of the hits fit into the reply; only those count as retrieved."""


@dataclass(frozen=True)
class Retrieved:
    hits: Sequence[Hit]
    cut: bool = False
    """More were found than fit."""
    trace: str | None = None
    """A line of debug figures, if the caller asked for them."""


@dataclass(frozen=True)
class Request:
    action: Literal["search"] | Lookup
    asked: tuple[str, ...]
    """The query, or the entities."""
    wanted: Filter
    limit: int


class Retrieval:
    def __init__(self, space: Workspace) -> None:
        self._space = space
        self._cache = Cache()
        self.metrics = Metrics()

    def write_notes(self) -> None:
        """Make the counts of earlier reads visible now."""
        self._space.write_notes()

    def deliver(
        self, caller: Caller, request: Request, find: Callable[[Connection], Found], fit: Fit
    ) -> Retrieved:
        space = self._space
        started = time.perf_counter() if caller.debug else 0.0
        with space.database.read() as db:
            revision: Hashable = (
                state.read(db).revision,
                space.model.encoder(),
                space.settings,
            )
            cached = self._cache.get(request, revision, space.clock())
            found = cached or find(db)
        hits = found.hits[: fit(found.hits)]
        if not cached:
            self._cache.put(request, revision, space.clock(), found)
            space.note(
                caller.client,
                partial(_count, request, hits),
                urgent=any(hit.fact.faded for hit in hits),
            )
        trace = None
        if caller.debug:
            ms = (time.perf_counter() - started) * 1000
            self.metrics.record(ms, cached=bool(cached))
            trace = (
                f"[mnemo:debug] {request.action} {'HIT' if cached else 'MISS'} {ms:.1f}ms "
                f"count={len(hits)} path={','.join(found.stages)}"
            )
        return Retrieved(hits, len(hits) < len(found.hits), trace)


def _count(request: Request, hits: Sequence[Hit], tx: Transaction) -> None:
    searching = request.action == "search"
    current = facts.by_id(tx.db, (hit.fact.id for hit in hits))
    for place, hit in enumerate(hits):
        if hit.fact.id not in current:
            continue
        fact = tx.settle(current[hit.fact.id])
        deserving = searching and not hit.weak and not hit.outdated
        used = trust.retrieved(fact, tx.now, on_top=deserving and place < trust.TOP_PLACES)
        if used.faded and not hit.weak and request.wanted.min_trust is None:
            used = trust.refreshed(trust.revived(used), tx.now)
        tx.save(fact, used, "retrieved")
    results = [(hit.fact.id, hit.score) for hit in hits]
    search_log.append(
        tx.db,
        search_log.Search(tx.now, tx.client, request.action, ", ".join(request.asked), results),
    )

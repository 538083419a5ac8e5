"""A new fact meets the old ones: it is merged into one, or stored beside them."""

import math
import uuid
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from typing import Literal

from mnemo import limits, trust
from mnemo.facts import GLOBAL, STARTING_TRUST, Fact, join_tags
from mnemo.model.encoder import Encoder
from mnemo.search.meaning import encode_facts
from mnemo.store import facts, vectors
from mnemo.store.vectors import Vector
from mnemo.text.warnings import scan
from mnemo.workspace import Transaction, Workspace
from mnemo.write import conflicts, edits, indexing
from mnemo.write.conflicts import Comparison, Foreseen

Origin = Literal["added", "observed", "imported"]
"""An observation starts with less trust. An import asserts nothing, so it outranks no fact."""


@dataclass(frozen=True)
class Draft:
    """A fact that is not stored yet."""

    content: str
    category: str | None = None
    tags: str = ""
    summary: str | None = None
    project: str = GLOBAL
    supersedes: int | None = None
    origin: Origin = "added"
    created_at: float | None = None

    def checked(self) -> "Draft":
        return replace(
            self,
            content=limits.checked_content(self.content),
            category=self.category and limits.checked_category(self.category),
            tags=join_tags([limits.checked("tags", self.tags)]),
            summary=limits.checked("summary", self.summary or "") or None,
        )


@dataclass(frozen=True)
class Prepared:
    """Drafts with their vectors, which are too slow to compute under the write lock."""

    encoder: Encoder | None
    drafts: list[tuple[Draft, list[Vector]]]
    foreseen: Foreseen | None = None


@dataclass(frozen=True)
class Added:
    fact: Fact
    merged: bool = False
    rewritten: bool = False
    """The merge replaced the old text with this fuller one."""
    conflicts: list[Fact] = field(default_factory=list)
    demoted: int = 0
    warnings: list[str] = field(default_factory=list)


def prepare(space: Workspace, drafts: Sequence[Draft]) -> Prepared:
    checked = [draft.checked() for draft in drafts]
    space.mark_request()
    indexing.index_text(space)
    encoder = indexing.prepare_for_reading(space)
    texts = [(one.content, one.summary) for one in checked]
    ahead = None
    # A batch, or a fact that replaces another, changes the store before it meets its neighbours.
    if encoder and len(checked) == 1 and not (only := checked[0]).supersedes:
        ahead = space.searcher.pool.submit(conflicts.foresee, space, only.content, only.project)
    windows = encode_facts(encoder, texts) if encoder else [[] for _ in checked]
    drafted = list(zip(checked, windows, strict=True))
    return Prepared(encoder, drafted, ahead.result() if ahead else None)


def store(space: Workspace, tx: Transaction, prepared: Prepared) -> list[Added]:
    return [_store(space, tx, prepared, *draft) for draft in prepared.drafts]


def _new_fact(tx: Transaction, draft: Draft) -> Fact:
    replaced = tx.live(draft.supersedes) if draft.supersedes else None
    if replaced:
        edits.remove(tx, replaced.id, "superseded")
    return Fact(
        id=0,
        uuid=str(uuid.uuid4()),
        content=draft.content,
        category=draft.category or (replaced.category if replaced else "general"),
        tags=draft.tags,
        summary=draft.summary,
        project=draft.project,
        trust=trust.OBSERVED_TRUST if draft.origin == "observed" else STARTING_TRUST,
        pinned=bool(replaced and replaced.pinned),
        created_at=draft.created_at or tx.now,
        updated_at=tx.now,
        decay_from=tx.now,
        settled_at=tx.now,
        saved_at=draft.created_at or tx.now,
        origin="stated" if draft.origin == "added" else draft.origin,
    )


def _store(
    space: Workspace, tx: Transaction, prepared: Prepared, draft: Draft, windows: list[Vector]
) -> Added:
    encoder, foreseen = prepared.encoder, prepared.foreseen
    new = _new_fact(tx, draft)
    asserts = draft.origin != "imported"
    echoes = facts.echoes(tx.db, new.content, new.project)
    comparisons = [] if echoes else conflicts.compare(space, tx.db, encoder, new, windows, foreseen)
    same = next((one for one in comparisons if _may_merge(one, new)), None)
    rewritten = bool(same and same.verdict.fuller)
    if target := echoes[0] if echoes else same.other if same else None:
        fact = _merge(tx, tx.fact(target.id), new, rewrite=rewritten, asserts=asserts)
        if encoder and (fact.content, fact.summary) != (target.content, target.summary):
            indexing.encode(space, encoder, [fact])
    else:
        fact = facts.insert(tx.db, new, tx.stamp(draft.origin))
        if encoder:
            vectors.save(tx.db, fact.id, encoder.name, windows)
    demoted = 0 if echoes else conflicts.record(tx, fact, comparisons, punish=asserts)
    rivals = conflicts.rivals(tx.db, fact.id)
    if asserts:  # Later than every rival, even if the clock has been set back.
        latest = max([tx.now, *(math.nextafter(one.asserted_at, math.inf) for one in rivals)])
        fact = tx.save(fact, replace(fact, asserted_at=latest), "asserted")
    warnings = edits.warnings_for(replace(new, summary=fact.summary, distrusted=fact.distrusted))
    return Added(fact, target is not None, rewritten, rivals, demoted, warnings)


def _may_merge(comparison: Comparison, new: Fact) -> bool:
    """Where the fuller text may not replace the old one, both are kept rather than one lost."""
    old = comparison.other
    if comparison.verdict.kind != "same" or old.distrusted:
        return False
    return not comparison.verdict.fuller or not (old.pinned or scan(new.content))


def _merge(tx: Transaction, old: Fact, new: Fact, *, rewrite: bool, asserts: bool) -> Fact:
    merged = replace(old, content=new.content) if rewrite else old
    if not old.pinned and not scan(f"{new.summary or ''}\n{new.tags}"):
        summary = (new.summary or old.summary) if asserts else (old.summary or new.summary)
        tags = join_tags([old.tags, new.tags]) if new.tags else old.tags
        fits = len(tags) <= limits.CHARACTERS["tags"]
        merged = replace(merged, summary=summary, tags=tags if fits else old.tags)
    if merged != old:
        merged = replace(merged, updated_at=tx.now)
    if asserts:
        merged = trust.refreshed(trust.revived(merged), tx.now)
    return tx.save(old, merged, "merged")

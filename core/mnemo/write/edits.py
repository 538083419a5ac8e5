"""Changing, rating, removing and erasing stored facts."""

import math
from dataclasses import dataclass, field, replace

from mnemo import limits, trust
from mnemo.errors import ChangedMeanwhileError, MnemoError, TextTakenError
from mnemo.facts import LONG_CONTENT, USABLE_TRUST, Fact, join_tags
from mnemo.store import facts
from mnemo.text.tokens import has_han
from mnemo.text.warnings import scan
from mnemo.workspace import Transaction, Workspace
from mnemo.write import conflicts, indexing


@dataclass(frozen=True)
class Edit:
    """What to change; None leaves a field alone, and an empty summary removes it."""

    content: str | None = None
    summary: str | None = None
    category: str | None = None
    tags: str | None = None
    project: str | None = None
    pinned: bool | None = None
    trust_delta: float | None = None
    based_on: Fact | None = None
    """The fact as its editor saw it. The edit is refused if its text has changed since."""


@dataclass(frozen=True)
class Updated:
    fact: Fact
    conflicts: list[Fact] = field(default_factory=list)
    warnings: list[str] = field(default_factory=list)


def warnings_for(fact: Fact) -> list[str]:
    found = [one.message for one in scan("\n".join((fact.content, fact.summary or "", fact.tags)))]
    chinese = has_han(fact.content)
    if len(fact.content) > LONG_CONTENT and not fact.summary:
        found.append(
            f"内容超过 {LONG_CONTENT} 字且没有摘要：请补充 summary，或拆成几条"
            if chinese
            else f"Over {LONG_CONTENT} characters without a summary: give one, or split the fact"
        )
    if fact.distrusted:
        found.append(
            "这条事实曾被评为无用，搜索不会返回它；如果它是对的，请用 trust_delta 提高信任度"
            if chinese
            else "Searches skip this fact, as it was rated unhelpful; if it is true, raise it "
            "with trust_delta"
        )
    return found


def check_unchanged(fact: Fact, seen: Fact | None) -> None:
    written = ("content", "summary", "tags", "category", "project")
    if seen and any(getattr(fact, name) != getattr(seen, name) for name in written):
        raise ChangedMeanwhileError(f"Fact {fact.id} was changed while you were editing it")


def _edited(fact: Fact, edit: Edit, now: float) -> Fact:
    new = fact
    if edit.content is not None and (text := limits.checked_content(edit.content)) != fact.content:
        new = replace(new, content=text, summary=None, asserted_at=max(now, fact.asserted_at))
    if edit.summary is not None:
        new = replace(new, summary=limits.checked("summary", edit.summary) or None)
    if edit.category is not None and edit.category != fact.category:
        new = replace(new, category=limits.checked_category(edit.category))
    if edit.tags is not None:
        new = replace(new, tags=join_tags([limits.checked("tags", edit.tags)]), sliced_tags=False)
    if edit.project is not None:
        new = replace(new, project=edit.project)
    if edit.pinned is not None:
        lowest = USABLE_TRUST if edit.pinned else 0
        new = trust.with_trust(replace(new, pinned=edit.pinned), max(new.trust, lowest))
    if new != fact:
        new = trust.refreshed(new, now)
    if edit.trust_delta:
        if not math.isfinite(edit.trust_delta):
            raise MnemoError("trust_delta must be a finite number")
        new = trust.adjusted(new, edit.trust_delta)
    return new


def apply(space: Workspace, tx: Transaction, old: Fact, new: Fact, cause: str) -> Fact:
    """Save a deliberate change, and redo whatever depended on the old text, scope or state."""
    if new == old:
        return old
    live = new.trashed_at is None
    says_else = (new.content, new.project) != (old.content, old.project)
    if live and (says_else or old.trashed_at is not None) and (twin := facts.twin(tx.db, new)):
        raise TextTakenError(f"Fact {twin.id} already has this text")
    saved = tx.save(old, replace(new, updated_at=tx.now), cause)
    if says_else:
        conflicts.forget(tx, old.id)
    if not live:
        conflicts.withdraw(tx, old.id)
    elif says_else or new.summary != old.summary or old.trashed_at is not None:
        if encoder := space.model.encoder():
            indexing.encode(space, encoder, [saved])
        conflicts.record(
            tx, saved, conflicts.compare_stored(space, tx.db, encoder, saved), punish=False
        )
    return facts.get(tx.db, old.id)


def update(space: Workspace, tx: Transaction, fact_id: int, edit: Edit) -> Updated:
    old = tx.live(fact_id)
    check_unchanged(old, edit.based_on)
    fact = apply(space, tx, old, _edited(old, edit, tx.now), "updated")
    wrote = any(text is not None for text in (edit.content, edit.summary, edit.tags))
    return Updated(fact, conflicts.rivals(tx.db, fact_id), warnings_for(fact) if wrote else [])


def rate(tx: Transaction, fact_id: int, *, helpful: bool) -> tuple[Fact, Fact]:
    """The fact before and after."""
    old = tx.live(fact_id)
    new = replace(trust.rated(old, tx.now, helpful=helpful), updated_at=tx.now)
    return old, tx.save(old, new, "helpful" if helpful else "unhelpful")


def remove(tx: Transaction, fact_id: int, cause: str = "removed") -> bool:
    """Move a fact to the trash; False if it is not among the live ones."""
    found = facts.by_id(tx.db, [fact_id]).get(fact_id)
    if not found or found.trashed_at is not None:
        return False
    fact = tx.settle(found)
    tx.save(fact, replace(fact, trashed_at=tx.now), cause)
    conflicts.withdraw(tx, fact_id)
    return True

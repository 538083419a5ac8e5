"""The fixes that a person applies to the audit's findings."""

from collections.abc import Sequence
from dataclasses import replace

from mnemo import trust
from mnemo.errors import MnemoError
from mnemo.facts import PERSON, Fact, join_tags
from mnemo.store import history, surveys
from mnemo.store.pairs import Pair
from mnemo.text.warnings import redact
from mnemo.workspace import Workspace
from mnemo.write import additions, conflicts, edits, undo
from mnemo.write.additions import Draft


def keep_one(space: Workspace, kept: int, dropped: int) -> None:
    """Settle a conflict: the other fact goes to the trash."""
    with space.transaction(PERSON) as tx:
        tx.live(kept)
        edits.remove(tx, dropped, "superseded")


def keep_both(space: Workspace, one: int, other: int, client: str = PERSON) -> Pair:
    """Both are true, or are no duplicates: remembered, and any lost trust comes back."""
    with space.transaction(client) as tx:
        return conflicts.keep_both(tx, one, other)


def reopen(space: Workspace, pair: Pair) -> None:
    """Undo the `keep_both` that returned this pair."""
    with space.transaction(PERSON) as tx:
        conflicts.reopen(tx, pair)


def merge(space: Workspace, one: int, other: int) -> Fact:
    """Keep the pinned or else the fuller of two duplicates, with the standing of both."""
    with space.transaction(PERSON) as tx:
        pair = (tx.live(one), tx.live(other))
        dropped, kept = sorted(pair, key=lambda f: (f.pinned, not f.flags, len(f.content)))
        merged = replace(
            trust.with_trust(kept, max(kept.trust, dropped.trust)),
            tags=join_tags([kept.tags, *dropped.visible_tags]),
            summary=kept.summary or dropped.summary,
        )
        edits.remove(tx, dropped.id, "superseded")
        return edits.apply(space, tx, kept, merged, "merged")


def redact_fact(space: Workspace, fact_id: int) -> Fact:
    """Blank out what was warned of. History keeps the old text until the fact is erased."""
    with space.transaction(PERSON) as tx:
        fact = tx.live(fact_id)
        summary = fact.summary and redact(fact.summary)
        clean = replace(fact, content=redact(fact.content), summary=summary, tags=redact(fact.tags))
        return edits.apply(space, tx, fact, clean, "redacted")


def dismiss(space: Workspace, fact_id: int, kind: str) -> None:
    """Leave this finding out of audits until the fact's content changes."""
    with space.transaction(PERSON) as tx:
        surveys.dismiss(tx.db, tx.live(fact_id).id, kind)


def undismiss(space: Workspace, fact_id: int, kind: str) -> None:
    with space.transaction(PERSON) as tx:
        surveys.undismiss(tx.db, fact_id, kind)


def split(space: Workspace, seen: Fact, parts: Sequence[str]) -> list[Fact]:
    """Replace a fact by several, as one run that can be undone."""
    tags = join_tags(seen.visible_tags)
    drafts = [Draft(part, seen.category, tags, project=seen.project) for part in parts]
    if len(drafts) < 2:
        raise MnemoError("A split needs at least two parts")
    prepared = additions.prepare(space, drafts)
    with space.transaction(PERSON) as tx:
        tx = replace(tx, run=history.start_run(tx.db, "split", f"#{seen.id}", tx.now))
        whole = tx.live(seen.id)
        edits.check_unchanged(whole, seen)
        edits.remove(tx, whole.id, "split")
        stored = additions.store(space, tx, prepared)
        for new in (tx.fact(one.fact.id) for one in stored if not one.merged):
            inherited = trust.with_trust(replace(new, pinned=whole.pinned), whole.trust)
            tx.save(new, trust.revived(inherited), "split")
        return [tx.fact(one.fact.id) for one in stored]


def undo_change(space: Workspace, fact_id: int, version: int) -> Fact:
    with space.transaction(PERSON) as tx:
        return undo.undo_change(space, tx, fact_id, version)


def undo_run(space: Workspace, run: int, client: str = PERSON) -> int:
    """Undo a job's run, an import or a split; returns how many facts changed back."""
    with space.transaction(client) as tx:
        return undo.undo_run(space, tx, run)

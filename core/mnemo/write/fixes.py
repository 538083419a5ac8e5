"""What a person does to one fact or to many. Each act on many is one run, and so one undo."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace

from mnemo import trust
from mnemo.errors import MnemoError, NotFoundError, TextTakenError
from mnemo.facts import PERSON, Caller, Fact, join_tags
from mnemo.store import surveys
from mnemo.text.warnings import redact
from mnemo.workspace import Transaction, Workspace
from mnemo.write import additions, edits, transactions
from mnemo.write.additions import Draft
from mnemo.write.edits import Edit
from mnemo.write.transactions import writing


@dataclass(frozen=True)
class Done:
    run: int
    facts: int
    skipped: int = 0
    """They are gone, or their text is stored there already."""


def for_each(
    space: Workspace,
    kind: str,
    fact_ids: Sequence[int],
    act: Callable[[Transaction, Fact], object],
    client: str = PERSON,
) -> Done:
    def attempt(tx: Transaction, fact_id: int) -> bool:
        try:
            with tx.savepoint():
                act(tx, tx.fact(fact_id))
        except (NotFoundError, TextTakenError):
            return False
        return True

    run = transactions.start_run(space, client, kind, " ".join(f"#{id_}" for id_ in fact_ids[:5]))
    done = sum(transactions.in_slices(space, client, fact_ids, attempt, run))
    return Done(run, done, len(fact_ids) - done)


def update_all(space: Workspace, fact_ids: Sequence[int], edit: Edit) -> Done:
    return for_each(space, "edit", fact_ids, lambda tx, fact: edits.update(tx, fact.id, edit))


def rate_all(space: Workspace, fact_ids: Sequence[int], *, helpful: bool) -> Done:
    return for_each(space, "rate", fact_ids, lambda tx, f: edits.rate(tx, f.id, helpful=helpful))


def remove_all(space: Workspace, fact_ids: Sequence[int]) -> Done:
    return for_each(space, "remove", fact_ids, lambda tx, fact: edits.remove(tx, fact.id))


def bring_back(space: Workspace, fact_ids: Sequence[int]) -> Done:
    def act(tx: Transaction, fact: Fact) -> None:
        edits.apply(tx, fact, trust.refreshed(replace(fact, trashed_at=None), tx.now), "restored")

    return for_each(space, "restore", fact_ids, act)


def confirm(space: Workspace, fact_ids: Sequence[int], client: str = PERSON) -> Done:
    """They are still true."""

    def act(tx: Transaction, fact: Fact) -> None:
        fresh = edits.stated(trust.confirmed(fact, tx.now), tx.now, tx.tick())
        tx.save(fact, replace(fresh, confirmations=fact.confirmations + 1), "confirmed")

    return for_each(space, "confirm", fact_ids, act, client)


def redact_all(space: Workspace, fact_ids: Sequence[int]) -> Done:
    """Blank out what was warned of. History keeps the old text until the fact is erased."""

    def act(tx: Transaction, fact: Fact) -> None:
        summary = fact.summary and redact(fact.summary)
        clean = replace(fact, content=redact(fact.content), summary=summary, tags=redact(fact.tags))
        edits.apply(tx, fact, clean, "redacted")

    return for_each(space, "redact", fact_ids, act)


def dismiss(space: Workspace, fact_ids: Sequence[int], kind: str, dismissed: bool = True) -> None:
    """Leave this finding out of audits until the fact's content changes, or take that back."""

    def act(tx: Transaction, fact_id: int) -> None:
        surveys.set_dismissed(tx.db, tx.fact(fact_id).id, kind, dismissed, tx.tick())

    space.in_slices(PERSON, fact_ids, act)


def split(space: Workspace, seen: Fact, parts: Sequence[str]) -> list[Fact]:
    """Replace a fact by several, as one run that can be undone."""
    tags = join_tags(seen.visible_tags)
    drafts = [Draft(part, seen.category, tags, project=seen.project) for part in parts]
    if len(drafts) < 2:
        raise MnemoError("A split needs at least two parts")
    plans = list(additions.plans(space, drafts, Caller(PERSON)))
    with writing(space, PERSON) as tx:
        tx = tx.as_run("split", f"#{seen.id}")
        whole, asserted_at = tx.live(seen.id), tx.tick()
        edits.check_unchanged(whole, seen)
        edits.remove(tx, whole.id, "split")
        stored = [additions.commit(tx, plan, asserted_at) for plan in plans]
        for new in (tx.fact(one.fact_id) for one in stored if not one.merged):
            standing = replace(
                new, pinned=whole.pinned, locked=whole.locked, unbriefed=whole.unbriefed
            )
            tx.save(new, trust.revived(trust.with_trust(standing, whole.trust)), "split")
        return [tx.fact(one.fact_id) for one in stored]

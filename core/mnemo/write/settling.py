"""Someone's judgement on facts that conflict or look alike: which replaces which."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from mnemo import limits, trust
from mnemo.errors import MnemoError
from mnemo.facts import ANYONE, GLOBAL, PERSON, USABLE_TRUST, Caller, Fact
from mnemo.store import pairs
from mnemo.store.pairs import Pair
from mnemo.workspace import Transaction, Workspace
from mnemo.write import conflicts, edits, guards
from mnemo.write.transactions import writing

RUN = "settle"


@dataclass(frozen=True)
class Settled:
    fact: Fact
    run: int


def _check_covers(survivor: Fact, other: Fact) -> None:
    if survivor.project not in (GLOBAL, other.project):
        where = "is global" if other.project == GLOBAL else "belongs to another project"
        raise MnemoError(
            f"Fact {other.id} {where}, and fact {survivor.id} holds only in its own project, "
            "so it cannot replace it. Keep both as distinct."
        )


def _supersede(tx: Transaction, survivor: Fact, other: Fact) -> None:
    _check_covers(survivor, other)
    pair = pairs.between(tx.db, survivor.id, other.id)
    repeats = pair is not None and pair.kind == "duplicate"
    rejected = tx.actor == "person" and not repeats
    edits.remove(tx, other.id, "superseded", winner=survivor, rejected=rejected)
    survivor = tx.fact(survivor.id)
    heir = survivor
    if other.unbriefed and not survivor.protected:
        heir = replace(heir, unbriefed=True)
    if other.pinned and not survivor.pinned:
        guards.check_unlocked(tx, survivor)
        heir = trust.with_trust(replace(heir, pinned=True), max(heir.trust, USABLE_TRUST))
    if heir != survivor:
        tx.save(survivor, heir, "updated")


def settle(
    space: Workspace,
    fact_id: int,
    supersedes: Sequence[int] = (),
    distinct: Sequence[int] = (),
    caller: Caller = ANYONE,
) -> Settled:
    """As one run. What a person supersedes is rejected for as long as the survivor stays."""
    supersedes, distinct = list(dict.fromkeys(supersedes)), list(dict.fromkeys(distinct))
    named = [fact_id, *supersedes, *distinct]
    limits.check_batch(len(named) - 1)
    if len(named) == 1:
        raise MnemoError("Missing required argument: supersedes or distinct")
    if len(set(named)) < len(named):
        raise MnemoError("A fact can be only one of fact_id, supersedes and distinct")

    def write(tx: Transaction) -> int | None:
        survivor, tx = tx.live(fact_id), tx.as_run(RUN, f"#{fact_id}")
        for other in supersedes:
            _supersede(tx, survivor, tx.live(other))
        for other in distinct:
            low, high = sorted((fact_id, tx.live(other).id))
            new = Pair(low, high, "alike", likeness=0, close=False)
            conflicts.dismiss(tx, pairs.between(tx.db, fact_id, other) or new)
        return tx.run

    with writing(space, caller) as tx:
        run = tx.once(lambda: write(tx))
        assert run
        return Settled(tx.fact(fact_id), run)


def keep_all(space: Workspace, groups: Sequence[Sequence[int]], caller: Caller = ANYONE) -> int:
    """The facts of each group are all true, and get back what trust they lost. Returns the run."""

    def write(tx: Transaction) -> int | None:
        tx = tx.as_run(RUN, " ".join(f"#{group[0]}" for group in groups[:5]))
        for group in groups:
            members = {tx.live(fact_id).id for fact_id in group}
            for pair in pairs.unsettled(tx.db, pairs.KINDS, members):
                if {pair.low, pair.high} <= members:
                    conflicts.dismiss(tx, pair)
        return tx.run

    with writing(space, caller) as tx:
        run = tx.once(lambda: write(tx))
    assert run
    return run


def keep_both(space: Workspace, one: int, other: int, client: str = PERSON) -> int:
    """As `keep_all`, for two facts that must be a pair."""
    with writing(space, client) as tx:
        tx = tx.as_run(RUN, f"#{one} #{other}")
        conflicts.keep_both(tx, one, other)
    assert tx.run
    return tx.run


def keep_first(space: Workspace, groups: Sequence[Sequence[int]]) -> int:
    """A person's choice: in each group the first fact replaces the others. Returns the run."""
    with writing(space, PERSON) as tx:
        tx = tx.as_run(RUN, " ".join(f"#{group[0]}" for group in groups[:5]))
        for first, *others in groups:
            for other in others:
                _supersede(tx, tx.live(first), tx.live(other))
    assert tx.run
    return tx.run


def merge(space: Workspace, groups: Sequence[Sequence[int]]) -> int:
    """Each group of duplicates becomes one fact. Returns the run."""
    with writing(space, PERSON) as tx:
        tx = tx.as_run("merge", " ".join(f"#{group[0]}" for group in groups[:5]))
        for kept, *others in groups:
            for other in others:
                kept = edits.unite(tx, tx.live(kept), tx.live(other)).id
    assert tx.run
    return tx.run

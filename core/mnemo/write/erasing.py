"""Deleting forever: from the store, its history, indexes, search log and free pages."""

import sqlite3
from collections.abc import Collection, Iterable, Sequence
from contextlib import suppress
from dataclasses import replace

from mnemo.errors import MnemoError
from mnemo.facts import PERSON, Fact
from mnemo.store import facts, history, identities, search_log, state, text_index
from mnemo.store.history import Change
from mnemo.store.identities import BLANK, Erasure, fork_uuid
from mnemo.text.tokens import fold, terms
from mnemo.workspace import MNEMO, Transaction, Workspace
from mnemo.write import conflicts

TELLING_PART = 4
"""Characters. A query's word this long, found inside an erased text, may be part of a secret."""


def _wordings(db: sqlite3.Connection, fact_ids: Sequence[int]) -> str:
    """Everything that the facts have ever said."""
    written = ("content", "summary", "tags")
    texts = []
    for fact in facts.by_id(db, fact_ids).values():
        texts += [getattr(fact, name) for name in written]
        for change in history.of_fact(db, fact.id):
            texts += [text for name in written for text in change.fields.get(name, ())]
    return "\n".join(filter(None, dict.fromkeys(texts)))


def _searches_about(db: sqlite3.Connection, said: str) -> set[str]:
    """A search may hold a fact's words without having found it, as before it was stored."""
    folded, its_terms = fold(said), set(terms(said))
    queries = {search.query for search in search_log.recent(db)}
    return {
        query
        for query in queries
        if not its_terms.isdisjoint(terms(query))
        or any(len(word) >= TELLING_PART and word in folded for word in fold(query).split())
    }


def _mark(tx: Transaction, fact: Fact) -> list[str]:
    """A marker without words tells other computers. Returns the fact's UUIDs."""
    uuids = [fact.uuid, *identities.aliases(tx.db, fact.id)]
    spared = identities.spared_by(tx.db, uuids)
    known = identities.forks_among(tx.db, "origin", uuids) if spared is None else spared
    for uuid in uuids:
        identities.mark_erased(tx.db, Erasure(uuid, tuple(known)))
    return uuids


def _wording(change: Change) -> str:
    return str(change.state["content"]) if change.state else ""


def blank(tx: Transaction, changes: Sequence[Change]) -> None:
    """Take the words out of changes, and leave their place in the history."""
    if said := "\n".join(set(map(_wording, changes)) - {BLANK}):
        search_log.forget(tx.db, _searches_about(tx.db, said))
    for change in changes:
        texts = ("content", "summary")
        fields = {
            name: [value and BLANK for value in pair] if name in texts else pair
            for name, pair in change.fields.items()
        }
        then = change.state and {**change.state, **{n: change.state[n] and BLANK for n in texts}}
        history.rewrite(tx.db, replace(change, fields=fields, state=then))
        state.set_wipe_due(tx.db, True)


def blank_forks(tx: Transaction, fact: Fact) -> None:
    """A fork's texts are also in the history of the fact that it came from, with all that was
    made of them there. They go when it is erased, unless they are that fact's text by now."""
    changes = history.of_fact(tx.db, fact.id)[::-1]
    kept: dict[str, str] = {}
    gone: dict[str, str] = {}
    for change in (one for one in changes if one.change_id):
        before = change.fields.get("content", [_wording(change)])[0]
        follows = not gone.keys().isdisjoint(change.parents) and before not in {
            kept.get(parent) for parent in change.parents
        }
        begins = identities.spared_by(tx.db, [fork_uuid(change.change_id)]) is not None
        erased = begins or follows or _wording(change) == BLANK
        (gone if erased else kept)[change.change_id] = _wording(change)
    if words := set(gone.values()) - {BLANK, fact.content}:
        shared = [one for one in changes if gone.get(one.change_id) in words]
        blank(tx, shared + [one for one in changes if _is_local_copy(one, words)])


def _is_local_copy(change: Change, words: Collection[str]) -> bool:
    return not change.change_id and any(text in words for text in change.fields.get("content", ()))


def erase(space: Workspace, fact_ids: Sequence[int], client: str = PERSON) -> int:
    """Backups are out of its reach."""
    with space.snapshot() as db:
        queries = _searches_about(db, _wordings(db, fact_ids))
    with space.transaction(client) as tx:
        doomed = list(facts.by_id(tx.db, fact_ids).values())
        uuids = []
        for fact in doomed:
            conflicts.withdraw(tx, fact.id)
            uuids += _mark(tx, fact)
        for origin in facts.by_id(tx.db, identities.origins(tx.db, uuids)).values():
            blank_forks(tx, origin)
        if doomed:
            search_log.forget(tx.db, queries)
            facts.erase(tx.db, doomed)
            state.set_wipe_due(tx.db, True)
    wipe(space)
    return len(doomed)


def receive(space: Workspace, erasures: Iterable[Erasure]) -> int:
    """Erase whatever another computer has; returns how many facts that were."""
    count = 0
    while True:
        with space.transaction(MNEMO) as tx:
            for erasure in erasures:
                identities.mark_erased(tx.db, erasure)
            if not (doomed := identities.doomed(tx.db)):
                return count
        count += erase(space, doomed, MNEMO)


def wipe(space: Workspace) -> None:
    """Rewrite the file after an erasure. A reader or a full disk can prevent that; the jobs then
    try again."""
    with space.database.read() as db:
        if not state.wipe_due(db):
            return
    with suppress(MnemoError):
        with space.database.write() as db:
            text_index.compact(db)
        with space.database.connection() as db:
            wiped = facts.wipe_free_pages(db)
        if wiped:
            with space.database.write() as db:
                state.set_wipe_due(db, False)

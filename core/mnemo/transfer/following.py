"""Keeping a file's facts in step with it: which lines have changed, gone or come back.

A pass touches only unpinned facts that this file alone made. Lines are known by their text, so
moving one changes nothing.
"""

import sqlite3
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace

from mnemo import trust
from mnemo.errors import RejectedError, TextTakenError
from mnemo.facts import GLOBAL, Fact
from mnemo.project import on_disk
from mnemo.store import facts, followed, history
from mnemo.store.followed import FileLine
from mnemo.store.history import Change
from mnemo.text.tokens import bigrams, fold
from mnemo.transfer.previews import Entry, Preview
from mnemo.workspace import Transaction
from mnemo.write import edits

SAME_LINE = 0.5
"""The share of letter pairs that a line keeps when it is edited rather than replaced."""
SAME_HEADINGS = 0.1
MOST_COMPARISONS = 250_000
IMPORTERS = ("import", "follower")
_WRITTEN = {"content", "summary", "tags", "category", "project"}
_NO_EDITS = ("moved", "undone", "reverted", "rejected")
"""Causes by which a person moves a whole project, or goes back to what an import wrote."""


@dataclass
class Difference:
    new: list[Entry] = field(default_factory=list)
    changed: list[tuple[Entry, FileLine]] = field(default_factory=list)
    """With the line whose fact it takes over, which may be in the trash."""
    gone: list[FileLine] = field(default_factory=list)
    moved: list[tuple[Entry, FileLine]] = field(default_factory=list)
    same: int = 0

    def __bool__(self) -> bool:
        return bool(self.new or self.changed or self.gone or self.moved)


def _is_by_others(change: Change) -> bool:
    elsewhere = bool(change.computer) and change.actor not in IMPORTERS
    return elsewhere or change.actor in ("person", "assistant")


def is_untouched(db: sqlite3.Connection, fact: Fact) -> bool:
    """Whether it is as imports left it, in or out of the trash."""
    if fact.origin != "imported" or fact.protected or fact.rejected:
        return False
    changes = history.of_fact(db, fact.id)
    by_others = [one for one in changes if _is_by_others(one)]
    edited = any(_WRITTEN & one.fields.keys() for one in by_others if one.cause not in _NO_EDITS)
    removal = next((one for one in changes if "trashed_at" in one.fields), None)
    return not edited and not (fact.trashed_at and removal in by_others)


def _own_fact(db: sqlite3.Connection, line: FileLine) -> Fact | None:
    fact = facts.by_id(db, [line.fact_id or 0]).get(line.fact_id or 0)
    if not fact or followed.is_shared(db, line) or not is_untouched(db, fact):
        return None
    if fact.source_name not in followed.files_of(db, fact.id):
        return None
    return fact if followed.key_of(fact.content) == line.key or fact.trashed_at else None


def _was_read(line: FileLine, plan: Preview) -> bool:
    """Or is no longer referred to. A missing or emptied file removes nothing."""
    file = on_disk(line.file)
    if file in plan.reading.files:
        return True
    return bool(plan.reading.files) and file not in plan.reading.unread and file.is_file()


def _edited(
    new: Sequence[Entry], gone: Sequence[tuple[FileLine, Fact]]
) -> list[tuple[Entry, FileLine]]:
    """Pairs each new line with the lost one that it most resembles."""
    ours = [(e.draft.content[: e.draft.headings], e.draft.content[e.draft.headings :]) for e in new]
    theirs = [(f.content[: line.headings], f.content[line.headings :]) for line, f in gone]
    if len(ours) * len(theirs) > MOST_COMPARISONS:
        places = {words: j for j, (_, words) in enumerate(theirs)}
        scored = [(1.0, i, places[words]) for i, (_, words) in enumerate(ours) if words in places]
    else:
        left, right = ([set(bigrams(fold(words))) for _, words in side] for side in (ours, theirs))
        scored = [
            (2 * len(a & b) / max(1, len(a) + len(b)) + SAME_HEADINGS * (o[0] == t[0]), i, j)
            for i, (a, o) in enumerate(zip(left, ours, strict=True))
            for j, (b, t) in enumerate(zip(right, theirs, strict=True))
        ]
    matched: dict[int, int] = {}
    taken: set[int] = set()
    for _, i, j in sorted((-score, i, j) for score, i, j in scored if score >= SAME_LINE):
        if i not in matched and j not in taken:
            matched[i] = j
            taken.add(j)
    return [(new[i], gone[j][0]) for i, j in sorted(matched.items())]


def _retitled(
    plan: Preview, new: Iterable[Entry], gone: Iterable[FileLine], stored: Mapping[int, Fact]
) -> Iterator[tuple[Entry, FileLine]]:
    """Pairs new lines with lost ones of the same words. Under another of the file's headings, a
    live fact's words may mean something else."""
    trails, lost = {entry.trail for entry in plan.entries}, defaultdict(list)
    for line in gone:
        if fact := stored.get(line.fact_id or 0):
            lost[line.words].append((line, fact))
    for entry in new:
        for line, fact in lost.get(entry.words, ()):
            if fact.trashed_at or line.trail == entry.trail or line.trail not in trails:
                lost[entry.words].remove((line, fact))
                yield entry, line
                break


def _was_undone(db: sqlite3.Connection, fact: Fact) -> bool:
    return bool(fact.trashed_at) and history.of_fact(db, fact.id)[0].cause == "undone"


def _has_moved(entry: Entry, line: FileLine, fact: Fact | None) -> bool:
    is_source = fact and fact.source_kind == "file" and fact.source_name == line.file
    elsewhere = fact and is_source and fact.source_place != entry.draft.place
    return line.file != entry.draft.file or bool(elsewhere)


def _is_behind(entry: Entry, line: FileLine, fact: Fact) -> bool:
    """The line's words are the same, but not its details or the project that it is for."""
    differs = line.details != entry.details or fact.project != entry.draft.project
    return differs and not fact.trashed_at


def _is_wanted_again(db: sqlite3.Connection, entry: Entry, fact: Fact | None) -> bool:
    return entry.chosen and (not fact or _was_undone(db, fact))


def _has_other_line(fact: Fact, line: FileLine, known: Mapping[int, FileLine]) -> bool:
    key = followed.key_of(fact.content)
    return key != line.key and key in known


def left_behind(db: sqlite3.Connection, plan: Preview) -> frozenset[int]:
    """The facts of lines that the file no longer has."""
    keys, lines = {entry.key for entry in plan.entries}, followed.lines(db, plan.root).values()
    kept = {line.fact_id for line in lines if line.key in keys}
    return frozenset(line.fact_id for line in lines if line.fact_id and line.fact_id not in kept)


def difference(db: sqlite3.Connection, plan: Preview, *, asked: bool) -> Difference:
    """An import that a person `asked` for also brings back what an undo took, and what they
    have ticked after leaving it out."""
    known: Mapping[int, FileLine] = followed.lines(db, plan.root)
    entries: dict[int, Entry] = {}
    for entry in plan.entries:
        entries.setdefault(entry.key, entry)
    stored = facts.by_id(db, filter(None, (line.fact_id for line in known.values())))
    lost = (line for line in known.values() if line.present and line.key not in entries)
    found = Difference(gone=[line for line in lost if _was_read(line, plan)])
    own = {fact.id: (line, fact) for line in found.gone if (fact := _own_fact(db, line))}
    for entry in entries.values():
        line = known.get(entry.key)
        fact = stored.get(line.fact_id or 0) if line else None
        if not line or (asked and _is_wanted_again(db, entry, fact)):
            found.new.append(entry)
        elif line.present and fact and _is_behind(entry, line, fact) and _own_fact(db, line):
            found.changed.append((entry, line))
        elif line.present:
            found.same += 1
            found.moved += [(entry, line)] * _has_moved(entry, line, fact)
        elif not entry.chosen:
            found.new.append(entry)
        elif fact and fact.id in own:
            found.changed.append((entry, own.pop(fact.id)[0]))
        elif fact and fact.trashed_at and _own_fact(db, line):
            found.changed.append((entry, line))
        elif fact and _has_other_line(fact, line, known):
            found.new.append(entry)
        else:  # It stays as a person left it.
            found.same += 1
            found.moved.append((entry, line))
    unknown = [one for one in found.new if one.chosen and (not one.known or one.echo in own)]
    found.changed += _edited(unknown, [pair for pair in own.values() if not pair[1].trashed_at])
    keys = {entry.key for entry, _ in found.changed}
    unmatched = (one for one in found.new if one.chosen and one.key not in keys and not one.known)
    theirs = (line for line in found.gone if line.fact_id not in own)
    left_alone = list(_retitled(plan, unmatched, theirs, stored))
    found.same += len(left_alone)
    found.moved += left_alone
    keys.update(entry.key for entry, _ in left_alone)
    lines = {line.key for _, line in found.changed + left_alone}
    found.new = [entry for entry in found.new if entry.key not in keys]
    found.gone = [line for line in found.gone if line.key not in lines]
    return found


def news(db: sqlite3.Connection, plan: Preview) -> Difference:
    """For a file that is not followed: nothing goes, but a line's fact gets its new headings."""
    keys = {entry.key for entry in plan.entries}
    lines = followed.lines(db, plan.root).values()
    gone = [line for line in lines if line.present and line.key not in keys]
    stored = facts.by_id(db, filter(None, (line.fact_id for line in gone)))
    live = {id_: f for id_, f in stored.items() if f.project == plan.project and not f.trashed_at}
    unknown = (entry for entry in plan.entries if entry.chosen and not entry.known)
    found, matched = Difference(), set()
    for entry, line in _retitled(plan, unknown, gone, live):
        is_own = _own_fact(db, line) is not None
        (found.changed if is_own else found.moved).append((entry, line))
        matched.add(entry.key)
    found.same = len(found.moved)
    found.new = [entry for entry in plan.entries if entry.key not in matched]
    return found


def removals(db: sqlite3.Connection, plan: Preview) -> int:
    own = (_own_fact(db, line) for line in difference(db, plan, asked=True).gone)
    return sum(not fact.trashed_at for fact in own if fact)


def line_of(entry: Entry, fact_id: int | None) -> FileLine:
    draft = entry.draft
    return FileLine(
        entry.key,
        draft.file,
        fact_id,
        draft.headings,
        entry.details,
        True,
        entry.trail,
        entry.words,
    )


def _was_accepted(db: sqlite3.Connection, fact: Fact) -> bool:
    """Whether it has said all this before, without being held back."""
    said = {"content": fact.content, "summary": fact.summary, "tags": fact.tags, "held": False}
    states = (change.state for change in history.of_fact(db, fact.id))
    return any(state and said.items() <= state.items() for state in states)


def rewrite(tx: Transaction, fact: Fact, entry: Entry) -> Fact:
    """Give a fact its line's present text."""
    draft = entry.draft
    reworded = draft.content != fact.content
    new = replace(
        fact,
        content=draft.content,
        summary=draft.summary,
        tags=draft.tags,
        category=draft.category or "general",
        project=draft.project or GLOBAL,
        trashed_at=None,
        source_name=draft.file,
        source_place=draft.place,
        saved_at=min(draft.created_at or tx.now, tx.now) if reworded else fact.saved_at,
        asserted_at=min(draft.created_at or 0.0, tx.now),
    )
    new = replace(new, held=draft.held and not _was_accepted(tx.db, new))
    cause = "restored" if fact.trashed_at else "updated"
    return edits.apply(tx, fact, trust.refreshed(trust.revived(new), tx.now), cause)


def change_line(tx: Transaction, root: str, entry: Entry, old: FileLine) -> bool:
    """False if the fact could not follow: the line is then a new one."""
    fact = _own_fact(tx.db, old)
    try:
        saved = fact and rewrite(tx, tx.settle(fact), entry)
    except (TextTakenError, RejectedError):
        saved = None
    if not saved:
        drop_line(tx, root, old)
        return False
    followed.save_lines(tx.db, root, [replace(old, present=False), line_of(entry, saved.id)])
    return True


def drop_line(tx: Transaction, root: str, line: FileLine) -> bool:
    """Returns whether its fact went to the trash."""
    fact = _own_fact(tx.db, line)
    followed.save_lines(tx.db, root, [replace(line, present=False)])
    return bool(fact and edits.remove(tx, fact.id))


def move_line(tx: Transaction, root: str, entry: Entry, line: FileLine) -> None:
    for fact in facts.by_id(tx.db, [line.fact_id or 0]).values():
        if fact.source_kind == "file" and fact.source_name == line.file:
            there = replace(fact, source_name=entry.draft.file, source_place=entry.draft.place)
            tx.save(fact, there, "updated")
    now = replace(line_of(entry, line.fact_id), details=line.details)
    followed.save_lines(tx.db, root, [replace(line, present=False), now])

"""Applying the decay and the learning that are due, as one run that can be undone."""

from dataclasses import dataclass, replace
from sqlite3 import Connection
from typing import Literal

from mnemo import trust
from mnemo.facts import SUMMARY_LENGTH, Fact, Progress
from mnemo.store import facts, history, surveys
from mnemo.store.history import Stamp
from mnemo.workspace import MNEMO, Workspace

BATCH = 500
LONG_FACTS_LISTED = 200
Rule = Literal["promoted", "demoted", "aged"]


@dataclass(frozen=True, slots=True)
class Lesson:
    fact_id: int
    rule: Rule
    before: float
    after: float


@dataclass(frozen=True)
class Learned:
    lessons: list[Lesson]
    unchanged: int
    long_facts: list[Fact]
    run: int | None

    def count(self, rule: Rule) -> int:
        return sum(lesson.rule == rule for lesson in self.lessons)


def _apply(
    db: Connection, fact: Fact, stamp: Stamp | None, now: float, decay: bool
) -> list[Lesson]:
    """Without a stamp nothing is written."""
    lessons = []
    for cause in ("decayed", "learned"):
        new = trust.settled(fact, now, decay=decay) if cause == "decayed" else trust.learned(fact)
        if new is fact:
            continue
        if new.trust != fact.trust:
            taught: Rule = "promoted" if new.trust > fact.trust else "demoted"
            rule = "aged" if cause == "decayed" else taught
            lessons.append(Lesson(fact.id, rule, fact.trust, new.trust))
        fact = facts.save(db, fact, new, replace(stamp, cause=cause)) if stamp else new
    return lessons


def _due(db: Connection, now: float) -> list[int]:
    """Most facts are between two steps on any day, and their clocks alone tell which."""
    running = surveys.running_clocks(
        db, now - trust.USUAL_GRACE - trust.WEEK, now - trust.IDLE_AFTER
    )
    aging = {clocks.id for clocks in running if trust.due_steps(clocks, now)}
    much_used = surveys.LIVE & surveys.retrieved_since_learning(trust.LEARN_AFTER)
    return sorted(aging.union(facts.ids(db, much_used)))


def learn(space: Workspace, progress: Progress, *, dry_run: bool = False) -> Learned:
    now = space.clock()
    space.write_notes()
    with space.database.read() as db:
        waiting = _due(db, now)
    lessons: list[Lesson] = []
    stamp = None
    if waiting and not dry_run:
        with space.database.write() as db:
            stamp = Stamp(now, "", MNEMO, history.start_run(db, "learn", "", now))
    for start in range(0, len(waiting), BATCH):
        progress(start, len(waiting))
        with space.database.write() if stamp else space.database.read() as db:
            for fact in facts.by_id(db, waiting[start : start + BATCH]).values():
                lessons += _apply(db, fact, stamp, now, space.settings.decay)
    run = stamp.run if stamp and lessons else None
    with space.database.read() as db:
        total = facts.count(db, surveys.LIVE)
        long = surveys.LIVE & surveys.matched_text_over(SUMMARY_LENGTH)
        long_facts = facts.select(db, long, "recent", LONG_FACTS_LISTED)
    return Learned(lessons, total - len({one.fact_id for one in lessons}), long_facts, run)

"""The values that every part of Mnemo passes around. Times are seconds since the epoch."""

import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Literal, NamedTuple

CATEGORIES = ("identity", "coding_style", "tool_pref", "workflow", "general")
GLOBAL = ""
"""The project of a fact that holds everywhere."""

PERSON = "app"
"""The client named in history for what is done in the windows."""

DAY = 86_400.0
STARTING_TRUST = 0.5
USABLE_TRUST = 0.3
ARCHIVE_TRUST = 0.1
SUMMARY_LENGTH = 300
"""Matched text longer than this lowers a fact's score."""
LONG_CONTENT = 500
"""Content longer than this is shown by its summary."""

State = Literal["live", "pinned", "faded", "archived", "trash"]
Progress = Callable[[int, int], None]
"""Called with the work done and the total; it may raise CancelledError."""


def split_tags(tags: str) -> tuple[str, ...]:
    return tuple(dict.fromkeys(filter(None, map(str.strip, re.split("[,，]", tags)))))


def join_tags(tags: Iterable[str]) -> str:
    return ",".join(split_tags(",".join(tags)))


def without_slices(tags: str, content: str) -> tuple[str, ...]:
    """The tags but those that the npm server cut from the Chinese in `content`."""
    chinese = re.sub("[^\u4e00-\u9fff]", "", content)
    return tuple(tag for tag in split_tags(tags) if len(tag) != 2 or tag not in chinese)


def length_penalty(length: int) -> float:
    return min(1.0, SUMMARY_LENGTH / max(length, 1))


@dataclass(frozen=True, slots=True)
class Fact:
    """One remembered statement. Its fields are the columns of the `fact` table."""

    id: int
    uuid: str
    content: str
    category: str = "general"
    tags: str = ""
    """Comma-separated."""
    summary: str | None = None
    project: str = GLOBAL
    trust: float = STARTING_TRUST
    pinned: bool = False
    distrusted: bool = False
    """Feedback or a person, not a rule, took its trust below usable: default searches skip it."""
    trashed_at: float | None = None
    version: int = 1
    keywords: str = "[]"
    """A JSON array."""
    flags: str = ""
    """The kinds of warning that its text has, comma-separated."""
    sliced_tags: bool = False
    """The npm server appended two-character slices of the content to its tags."""
    retrievals: int = 0
    helpful: int = 0
    learned_retrievals: int = 0
    """The retrieval count when learning last changed its trust."""
    top_hits: int = 0
    """Times in a search's top three since then."""
    created_at: float = 0.0
    updated_at: float = 0.0
    asserted_at: float = 0.0
    """When it was last stated; of two facts in conflict, the later one ranks first."""
    retrieved_at: float | None = None
    boosted_at: float | None = None
    decay_from: float = 0.0
    idle_from: float | None = None
    settled_at: float = 0.0
    """The time rules have been applied up to here."""

    @property
    def faded(self) -> bool:
        return self.trust < USABLE_TRUST and not self.distrusted

    @property
    def state(self) -> State:
        if self.trashed_at is not None:
            return "trash"
        if self.pinned:
            return "pinned"
        if self.trust < ARCHIVE_TRUST:
            return "archived"
        return "faded" if self.faded else "live"

    @property
    def visible_tags(self) -> tuple[str, ...]:
        return without_slices(self.tags, self.content if self.sliced_tags else "")

    @property
    def matched_text(self) -> str:
        return self.summary or self.content

    @property
    def display(self) -> str:
        """The content or, when that is long, the summary or the content's start."""
        if len(self.content) <= LONG_CONTENT:
            return self.content
        return self.summary or self.content[:LONG_CONTENT]


class Clocks(NamedTuple):
    """The part of a fact that says when the time rules apply to it."""

    id: int
    category: str
    decay_from: float
    idle_from: float | None
    settled_at: float


@dataclass(frozen=True)
class Caller:
    """Who is asking. The name goes into history and the activity log."""

    client: str = "python"
    project: str = GLOBAL
    debug: bool = False


ANYONE = Caller()


@dataclass(frozen=True)
class Filter:
    """Which facts a read may return."""

    category: str | None = None
    min_trust: float | None = None
    """Obeyed exactly. Without it, searches skip distrusted facts and lists skip archived ones."""
    projects: tuple[str, ...] | None = None
    """None for all; `GLOBAL` stands for the facts of no project."""
    tag: str | None = None
    state: State = "live"
    """`live` is everything outside the trash."""


EVERYTHING = Filter()

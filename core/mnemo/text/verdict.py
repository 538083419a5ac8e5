"""What a new fact is to an old one: the same, in conflict, or distinct.

Similarity cannot decide this: `port 8041` and `port 8052`, or `always` and `never`, are closer than
most restatements. So the texts are read as claims and compared by which words differ, and where.
Any doubt ends in "distinct", which loses nothing.
"""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal

from mnemo.text.canonical import canonical, even
from mnemo.text.claims import Claim, read
from mnemo.text.contradicting import Conflict, contradicts
from mnemo.text.restating import extends, restates, restates_with_synonym

__all__ = ["Verdict", "canonical", "judge"]


@dataclass(frozen=True)
class Verdict:
    kind: Literal["same", "conflict", "distinct"]
    clear: bool = False
    """A conflict sure enough that the older fact loses trust."""
    fuller: bool = False
    """Of two texts that are the same, the new one says more and should replace the old."""


_DISTINCT = Verdict("distinct")
_LONGEST_CLAIM = 500
"""Characters. A longer text is a document, and is compared sentence by sentence."""
_SENTENCE_END = re.compile(r"(?<=[.!?])\s+|(?<=[。！？\n])")
_NO_LETTER = re.compile(r"\W+")
_QUOTE = re.compile(r"""(?<![a-zA-Z0-9])['"](?=\S)""")
_WRAPPED = re.compile(r"""(?:[-*•]\s+(?!\d))?(?:\*\*([^*]+)\*\*|["“]([^"“”]+)["”]|(.+))""", re.S)
"""A fact pasted with its bullet, or in bold or quotation marks as a whole."""

_short_canonical = lru_cache(maxsize=1024)(canonical)


def judge(old: str, new: str, cosine: float | None = None) -> Verdict:
    """`cosine` is that of the texts' embeddings, or None without the model."""
    if max(len(old), len(new)) > _LONGEST_CLAIM:
        return _judge_documents(old, new)
    old, new = _unwrapped(old), _unwrapped(new)
    if _short_canonical(old) == _short_canonical(new):
        return Verdict("same")
    ours, theirs = read(old), read(new)
    if restates(ours, theirs) or (cosine and restates_with_synonym(ours, theirs, cosine)):
        return _DISTINCT if _quotes_differ(old, new) else _merge(ours, theirs)
    if extends(theirs, ours):
        return Verdict("same", fuller=True)
    if extends(ours, theirs):
        return Verdict("same")
    conflict = contradicts(ours, theirs, cosine)
    return Verdict("conflict", clear=conflict is Conflict.CLEAR) if conflict else _DISTINCT


def read_ahead(texts: Iterable[str]) -> None:
    """Reading the texts is most of judging them, and is remembered."""
    for text in texts:
        if len(text) <= _LONGEST_CLAIM:
            _short_canonical(_unwrapped(text))
            read(_unwrapped(text))


def _unwrapped(text: str) -> str:
    found = _WRAPPED.fullmatch(text)
    return found[found.lastindex or 0] if found else text


def _quotes_differ(old: str, new: str) -> bool:
    """`Write 'a'` and `Write "a"` may be about the quotes."""
    ours, theirs = (_QUOTE.search(even(text)) for text in (old, new))
    return bool(ours and theirs and ours[0] != theirs[0])


def _merge(old: Claim, new: Claim) -> Verdict:
    """The old text stays unless the new one has all its light words and something more."""
    more = new.light > old.light or (new.light == old.light and new.changed > old.changed)
    return Verdict("same", fuller=more)


def _judge_documents(old: str, new: str) -> Verdict:
    """Set aside the sentences that open and close both, and judge what is left."""
    ours, theirs = (
        [sentence for sentence in _SENTENCE_END.split(text) if sentence.strip()]
        for text in (old, new)
    )
    start = _agreeing(ours, theirs)
    if start == len(ours) == len(theirs) or _equal(old, new):
        return Verdict("same")
    if start == min(len(ours), len(theirs)):
        fuller = len(theirs) > start
        shorter, longer = (ours, theirs) if fuller else (theirs, ours)
        last, added = shorter[-1] if shorter else "", " ".join(longer[start:])
        goes_on = extends(read(f"{last} {added}"[:_LONGEST_CLAIM]), read(last[:_LONGEST_CLAIM]))
        return Verdict("same", fuller=fuller) if goes_on else _DISTINCT
    end = _agreeing(ours[start:][::-1], theirs[start:][::-1])
    was, now = (" ".join(rest[start : len(rest) - end]) for rest in (ours, theirs))
    if not (was and now) or max(len(was), len(now)) > _LONGEST_CLAIM:
        return _DISTINCT
    verdict = judge(was, now)
    # One stale sentence is no reason to distrust a whole document.
    return Verdict("conflict") if verdict.kind == "conflict" else verdict


def _equal(one: str, other: str) -> bool:
    """Whether the canonical forms are equal. The first letters usually tell, and much sooner."""
    if one == other:
        return True
    ours, theirs = (_NO_LETTER.sub("", even(text[:200])).casefold() for text in (one, other))
    return (ours.startswith(theirs) or theirs.startswith(ours)) and canonical(one) == canonical(
        other
    )


def _agreeing(ours: list[str], theirs: list[str]) -> int:
    """How many sentences the two begin with alike."""
    for count, (a, b) in enumerate(zip(ours, theirs, strict=False)):
        if not _equal(a, b):
            return count
    return min(len(ours), len(theirs))

"""What a new fact is to an old one: the same, in conflict, or distinct."""

from dataclasses import dataclass
from typing import Literal

from mnemo.text.canonical import canonical

__all__ = ["Verdict", "canonical", "judge"]


@dataclass(frozen=True)
class Verdict:
    kind: Literal["same", "conflict", "distinct"]
    clear: bool = False
    """A conflict sure enough that the older fact loses trust."""
    fuller: bool = False
    """Of two texts that are the same, the new one says more and should replace the old."""


def judge(old: str, new: str, cosine: float | None = None) -> Verdict:
    return Verdict("same" if canonical(old) == canonical(new) else "distinct")

"""Recognising the facts that the first release made of a file: without their headings, with their
markup, and with a fact for each numbered step."""

import re
import sqlite3
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path

from mnemo.facts import GLOBAL, Fact, Filter
from mnemo.store import facts
from mnemo.store.rows import Condition
from mnemo.text.tokens import terms
from mnemo.transfer import markup
from mnemo.transfer.fields import bare
from mnemo.write.additions import Draft

_WITHOUT_PLACE = Condition("source_kind = 'file' AND source_place = ''")
_PARTS = re.compile(r"\n\s*(?:\d+[.)]|-)?|[:：]\s*|(?<=[.!?。！？])\s+")


def _parts(text: str) -> list[str]:
    return [part for part in map(bare, _PARTS.split(text)) if part]


class Forerunners:
    def __init__(self, db: sqlite3.Connection, path: Path, project: str) -> None:
        self._name, self._project = path.name, project
        self._by_ending: defaultdict[str, list[tuple[Fact, str]]] = defaultdict(list)
        where = facts.listable(Filter(projects=(GLOBAL, project))) & _WITHOUT_PLACE
        for fact in facts.select(db, where, "oldest"):
            text = markup.plain(fact.content)
            for ending in _parts(text)[-1:]:
                self._by_ending[ending].append((fact, text))

    def of(self, draft: Draft, echoes: Sequence[Fact]) -> tuple[int, ...]:
        """Each earlier fact is claimed once, by a line that has all its words, or by the last of
        those that it was joined from. A line whose text is stored, in `echoes`, claims no other."""
        if not self._by_ending:
            return ()
        own, claimed = draft.content[draft.headings :], []
        words = set(terms(markup.plain(draft.content)))
        for part in dict.fromkeys(_parts(markup.plain(own))):
            for fact, text in self._by_ending.get(part, ()):
                if echoes and fact not in echoes:
                    continue
                named = fact.source_name in (self._name, Path(draft.file).name)
                renamed = fact.project == self._project and bare(text) == bare(own)
                joined = "\n" in text and bare(own) in bare(text)
                if (named or renamed) and (joined or words.issuperset(terms(text))):
                    self._by_ending[part].remove((fact, text))
                    claimed.append(fact.id)
                    break
        return tuple(claimed)

"""Plain text: a fact on each line. A list keeps its introduction, and steps stay together."""

import re
from collections.abc import Iterator, Sequence

from mnemo.transfer.markup import led, trail
from mnemo.transfer.passages import LONGEST_WHOLE
from mnemo.transfer.rows import Row, Skipped

_BULLET = re.compile(r"^\s*(?:[-*+]\s|[•·]|(?P<number>\d{1,4})(?:[.)]\s|、))")
_LIST_LINE = r"[^\S\n]*+(?:[-*+][^\S\n]|[•·]|\d{1,4}(?:[.)][^\S\n]|、)).*+"
_LEAD = r".*[:：]|[一二三四五六七八九十]+、[^\s。]+"
_PASSAGE = re.compile(rf"(?m)^(?P<lead>{_LEAD})[^\S\n]*+\n\n?(?P<list>(?:{_LIST_LINE}\n?)++)|^.++")


def read_lines(text: str, above: Sequence[str] = ()) -> Iterator[Row | Skipped]:
    def row(line: int, own: str) -> Row:
        content = led(headings, own)
        return Row(f"line {line}", content, own_from=len(content) - len(own))

    headings, number, counted = trail(above), 1, 0
    for passage in _PASSAGE.finditer(text):
        start = passage.start("list") if passage["list"] else passage.start()
        number, counted = number + text.count("\n", counted, start), start
        lead = _BULLET.sub("", passage["lead"] or "").strip()
        lines = (passage["list"] or passage[0]).rstrip().split("\n")
        first = _BULLET.match(lines[0])
        if lead and first and first["number"] and len(passage[0]) <= LONGEST_WHOLE:
            yield row(number, "\n".join([lead, *map(str.rstrip, lines)]))
            continue
        for at, line in enumerate(lines, number):
            content = _BULLET.sub("", line).strip()
            if any(map(str.isalnum, content)):
                yield row(at, led(lead, content))
            elif content:
                yield Skipped(f"line {at}", "no words")

"""Plain text: a fact on each line."""

import re
from collections.abc import Iterator

from mnemo.transfer.rows import Row, Skipped

_BULLET = re.compile(r"^\s*(?:[-*+]\s|[•·]|\d{1,4}(?:[.)]\s|、))")


def read_lines(text: str) -> Iterator[Row | Skipped]:
    for number, line in enumerate(text.split("\n"), 1):
        content = _BULLET.sub("", line).strip()
        if any(map(str.isalnum, content)):
            yield Row(f"line {number}", content)
        elif content:
            yield Skipped(f"line {number}", "no words")

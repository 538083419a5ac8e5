"""Editing JSON with comments by splicing text, so that all else stays as it was typed.

Comments and trailing commas are blanked out, which keeps every offset, and the standard parser
reads the rest.
"""

import json
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

Keys = Sequence[str | int]

_STRING = r'"[^"\\\n]*(?:\\.[^"\\\n]*)*"'
# Group 1 is blanked. The rest is passed over in long runs: Claude Code's file grows to megabytes.
_COMMENT = re.compile(rf'(?:[^"/]+|{_STRING}){{1,999}}|(//[^\r\n]*|/\*[\s\S]*?\*/)')
_TRAILING_COMMA = re.compile(rf'(?:[^",{{\[]+|{_STRING}|[{{\[]\s*,?|,(?!\s*[}}\]])){{1,999}}|(,)')
_GAP = re.compile(r"[\s,:]*")
_COMMA = re.compile(r"\s*,")
_LINE_END = re.compile(r"[ \t]*\r?\n")
_INDENT = re.compile(r'^[ \t]+(?=")', re.MULTILINE)
_DECODER = json.JSONDecoder()


@dataclass(frozen=True)
class _Member:
    key: str | int
    start: int
    value_start: int
    end: int


def _blank(pattern: re.Pattern[str], text: str) -> str:
    return pattern.sub(lambda found: re.sub(r".", " ", found[0]) if found[1] else found[0], text)


class _Document:
    def __init__(self, text: str) -> None:
        self.text = text
        self.code = _blank(_COMMENT, text)
        self.strict = _blank(_TRAILING_COMMA, self.code)

    def _skip(self, at: int) -> int:
        gap = _GAP.match(self.strict, at)
        return gap.end() if gap else at

    def members(self, parent: _Member) -> Iterator[_Member]:
        at, index = self._skip(parent.value_start + 1), 0
        while at < parent.end - 1:
            key, value_start = index, at
            if self.strict[parent.value_start] == "{":
                key, key_end = _DECODER.raw_decode(self.strict, at)
                value_start = self._skip(key_end)
            end = _DECODER.raw_decode(self.strict, value_start)[1]
            yield _Member(key, at, value_start, end)
            at, index = self._skip(end), index + 1

    def trail(self, keys: Keys) -> list[_Member]:
        """The root, then the members along `keys` as far as they exist. A repeated key's last."""
        start = self._skip(0)
        trail = [_Member("", start, start, len(self.strict.rstrip()))]
        for key in keys:
            if self.strict[trail[-1].value_start] not in "{[":
                break
            if not (named := [member for member in self.members(trail[-1]) if member.key == key]):
                break
            trail.append(named[-1])
        return trail

    def margin(self, at: int) -> str:
        line = self.text[self.text.rfind("\n", 0, at) + 1 : at]
        return line[: len(line) - len(line.lstrip())]

    @property
    def step(self) -> str:
        found = _INDENT.search(self.text)
        return found[0] if found else "  "

    def dump(self, value: object, margin: str) -> str:
        return json.dumps(value, ensure_ascii=False, indent=self.step).replace("\n", f"\n{margin}")

    def append(self, parent: _Member, key: str | int, value: object) -> str:
        text, close = self.text, parent.end - 1
        label = f"{json.dumps(key, ensure_ascii=False)}: " if isinstance(key, str) else ""
        at = len(text[:close].rstrip())
        members = list(self.members(parent))
        if not members:
            outer = self.margin(parent.start)
            inner = outer + self.step
            gap = text[at:close] if "\n" in text[at:close] else f"\n{outer}"
            return f"{text[:at]}\n{inner}{label}{self.dump(value, inner)}{gap}{text[close:]}"
        last = members[-1]
        if "\n" in text[last.end : close]:
            margin = self.margin(last.start)
            added = f"\n{margin}{label}{self.dump(value, margin)}"
        else:
            added = f" {label}{json.dumps(value, ensure_ascii=False)}"
        if _COMMA.match(self.code, last.end):
            return f"{text[:at]}{added},{text[at:]}"
        return f"{text[: last.end]},{text[last.end : at]}{added}{text[at:]}"

    def cut(self, parent: _Member, member: _Member) -> str:
        head, tail = self.text[: member.start], self.text[member.end :]
        previous = len(self.code[: member.start].rstrip()) - 1
        if comma := _COMMA.match(self.code, member.end):
            tail = self.text[member.end : comma.end() - 1] + self.text[comma.end() :]
        elif self.code[previous] == ",":
            head = head[:previous] + head[previous + 1 :]
        # A line break that ends a // comment has to stay, unless another follows.
        head = head.rstrip() if _LINE_END.match(tail) else head.rstrip(" ")
        if len(head.rstrip()) == parent.value_start + 1 and tail.lstrip()[0] in "}]":
            return head.rstrip() + tail.lstrip()
        return head + tail


def parse(text: str) -> dict[str, Any]:
    strict = _Document(text).strict
    data = json.loads(strict) if strict.strip() else {}
    if not isinstance(data, dict):
        raise ValueError("it does not hold a JSON object")
    return data


def put(text: str, keys: Keys, value: object) -> str:
    """Set a value, making what leads to it. An index past a list's end appends."""
    document = _Document(text)
    if not document.strict.strip():
        return put(f"{text.rstrip()}\n{{}}\n".lstrip(), keys, value)
    trail = document.trail(keys)
    found, missing = trail[-1], keys[len(trail) - 1 :]
    for key in reversed(missing[1:]):
        value = {key: value} if isinstance(key, str) else [value]
    if not missing:
        written = document.dump(value, document.margin(found.start))
        return text[: found.value_start] + written + text[found.end :]
    opening, kind = ("{", "an object") if isinstance(missing[0], str) else ("[", "a list")
    if text[found.value_start] != opening:
        raise ValueError(f'"{found.key}" is not {kind}')
    return document.append(found, missing[0], value)


def remove(text: str, keys: Keys) -> str:
    document = _Document(text)
    trail = document.trail(keys)
    if len(trail) <= len(keys):
        return text
    parent, member = trail[-2:]
    repeated = sum(other.key == member.key for other in document.members(parent)) > 1
    text = document.cut(parent, member)
    return remove(text, keys) if repeated else text

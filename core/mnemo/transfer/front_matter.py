"""The blocks of `key: value` lines that head a Markdown note, or each of several in one file.

They look like YAML and often are none: Cursor writes `globs: *.ts`, and a description may hold a
colon. So values are taken as text.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from mnemo.transfer.fields import bare

_BLOCK = re.compile(
    r"""(?mx)
    ^(?P<fence>`{3,}+|~{3,}+)(?s:.*?)^(?P=fence)
  | ^---[ \t]*+\n(?:(?:\#.*+)?\n)*+
    (?P<entries>[\w.-]++[ ]?:.*+\n(?:(?!---[ \t]*+$).*+\n){0,200}+)---[ \t]*+$
    """
)
_ENTRY = re.compile(r"(?m)^([ \t]*+)([\w.-]++) ?:(?!//)(.*(?:\n(?:\1[ \t]+\S.*|\1- .*))*)")
_PATTERN_KEYS = ("globs", "applyto", "paths")
"""Of Cursor and Windsurf, of Copilot, and of Claude Code."""
_EVERY_FILE = {"*", "**", "**/*", "**/*.*", "*.*"}


@dataclass(frozen=True)
class Note:
    line: int
    """Where its front matter starts."""
    entries: dict[str, str]
    """By key, without case or punctuation. The items of a list are separated by commas."""
    body: str
    body_line: int

    @property
    def patterns(self) -> str:
        """The files that a rule is limited to."""
        listed = next(filter(None, map(self.entries.get, _PATTERN_KEYS)), "")
        listed = listed[1:-1] if listed.startswith("[") and listed.endswith("]") else listed
        patterns = [one.strip(" \"'") for one in re.findall(r"(?:\{[^{}]*\}|[^,])+", listed)]
        return "" if _EVERY_FILE & set(patterns) else ", ".join(filter(None, patterns))

    @property
    def is_rule_file(self) -> bool:
        return any(key in self.entries for key in (*_PATTERN_KEYS, "alwaysapply", "trigger"))


def notes_in(text: str) -> Iterator[Note]:
    """A later block counts if it shares a key with the first; else it is text between rules."""
    blocks = (block for block in _BLOCK.finditer(text) if block["entries"])
    first = next(blocks, None) if text.lstrip().startswith("---") else None
    if first is None or text[: first.start()].strip():
        yield Note(1, {}, text, 1)
        return
    keys = _entries(first["entries"]).keys()
    line, current = text.count("\n", 0, first.start()) + 1, first
    for block in (*(one for one in blocks if keys & _entries(one["entries"]).keys()), None):
        body = text[current.end() : block.start() if block else None]
        body_line = line + current[0].count("\n")
        yield Note(line, _entries(current["entries"]), body, body_line)
        line, current = body_line + body.count("\n"), block or current


def _entries(text: str) -> dict[str, str]:
    found: dict[str, str] = {}
    for _, key, value in _ENTRY.findall(text):
        if bare(key) == "metadata":
            found = _entries(value) | found
        else:
            found[bare(key)] = _value(value)
    return found


def _value(text: str) -> str:
    first, *rest = (line.strip() for line in text.split("\n"))
    if not first and all(line.startswith("- ") for line in rest):
        return ", ".join(_unquoted(line[2:].strip()) for line in rest)
    value = " ".join([re.sub(r"^[>|][+-]?$", "", first), *rest]).strip()
    return "" if value in ("null", "~") else _unquoted(value)


def _unquoted(text: str) -> str:
    if re.fullmatch(r'"(?:[^"\\]|\\.)*"', text):
        return re.sub(r'\\(["\\])', r"\1", text[1:-1])
    return text[1:-1].replace("''", "'") if re.fullmatch(r"'(?:[^']|'')*'", text) else text

"""Editing TOML a statement at a time.

tomlkit reads and writes the values. It does not remove a table, because it counts the comments
above the next table as part of it.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import tomlkit
from tomlkit.exceptions import TOMLKitError

STRING = r'''"""(?:[^\\]|\\[\s\S])*?"{3,5}|'{3}[\s\S]*?'{3,5}|"(?:[^"\\\n]|\\.)*"|'[^'\n]*\''''
_TOKEN = re.compile(rf"{STRING}|#.*|[\[\]{{}}\n]|\Z")
_KEY = re.compile(rf"(?:{STRING}|[^=\]#\n])*")


@dataclass(frozen=True)
class _Statement:
    text: str
    keys: tuple[str, ...]
    """From the root; none for a comment or an empty line."""
    is_header: bool = False


def parse(text: str) -> dict[str, Any]:
    try:
        return tomlkit.parse(text).unwrap()
    except TOMLKitError as error:
        raise ValueError(str(error)) from error


def _keys(line: str) -> tuple[str, ...]:
    written = _KEY.findall(line.lstrip("[ \t"))[0]
    keys, level = [], parse(f"{written} = 0")
    while level:
        ((key, level),) = level.items()
        keys.append(key)
    return tuple(keys)


def _statements(text: str) -> Iterator[_Statement]:
    start = depth = 0
    table: tuple[str, ...] = ()
    for token in _TOKEN.finditer(text):
        depth += (token[0] in ("[", "{")) - (token[0] in ("]", "}"))
        if depth or token[0] not in ("\n", ""):
            continue
        line, start = text[start : token.end()], token.end()
        if line.lstrip()[:1] in ("", "#"):
            yield _Statement(line, ())
        elif line.lstrip().startswith("["):
            table = _keys(line)
            yield _Statement(line, table, is_header=True)
        else:
            yield _Statement(line, table + _keys(line))


def _inline(value: object) -> Any:
    if not isinstance(value, dict):
        return value
    table = tomlkit.inline_table()
    table.update({key: _inline(item) for key, item in value.items()})
    return table


def _edit_inline(line: str, name: str, value: object) -> str:
    """Set or, with None, delete `name` in the statement `section = {...}`."""
    document: Any = tomlkit.parse(line)
    (section,) = document
    entries = document.unwrap()[section]
    if not isinstance(entries, dict):
        raise ValueError(f'"{section}" is not a table')
    entries[name] = value
    document[section] = _inline({key: item for key, item in entries.items() if item is not None})
    return tomlkit.dumps(document)


def _splice(text: str, keys: Sequence[str], entry: dict[str, Any] | None) -> str:
    section, name = keys
    table = ""
    if entry is not None:
        values = tomlkit.dumps({key: _inline(value) for key, value in entry.items()})
        table = f"[{section}.{name}]\n{values}"
    kept: list[str] = []
    for statement in _statements(text):
        if statement.keys == (section,) and not statement.is_header:
            kept.append(_edit_inline(statement.text, name, entry))
            table = ""
        elif statement.keys[:2] != (section, name):
            kept.append(statement.text)
        elif statement.is_header and table:
            kept.append(table)
            table = ""
        elif statement.is_header and kept and not kept[-1].strip():
            kept.pop()
    text = "".join(kept)
    if table and text:
        text += "\n" if text.endswith("\n") else "\n\n"
    return text + table


def put(text: str, keys: Sequence[str], value: dict[str, Any]) -> str:
    """Set the table `[section.name]`."""
    return _splice(text, keys, value)


def remove(text: str, keys: Sequence[str]) -> str:
    """Remove the table `[section.name]`. The section itself leaves no trace to remove."""
    return _splice(text, keys, None) if len(keys) > 1 else text

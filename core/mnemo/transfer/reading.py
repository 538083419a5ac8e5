"""From a file that someone wants to import to its rows: size, encoding, then format."""

import math
import re
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

from charset_normalizer import from_bytes

from mnemo.errors import MnemoError
from mnemo.files import check_not_live
from mnemo.transfer.lines import read_lines
from mnemo.transfer.markdown import read_markdown
from mnemo.transfer.records import read_json
from mnemo.transfer.rows import Reading, Row, Skipped
from mnemo.transfer.tables import has_header, read_table

MAX_BYTES = 200_000_000
ENCODINGS = ["utf_8", "utf_16", "utf_32", "gb18030", "cp1252"]
MOST_CHAOS = 0.3
"""Text in a legacy code page that looks messier than this is in some other code page."""

_NOT_TEXT = {
    b"PK\x03\x04": "it is a workbook, document or zip archive. Save it as CSV or text, or unzip it",
    b"\xd0\xcf\x11\xe0": "it is an Excel or Word file. Save it as CSV or text",
    b"%PDF-": "it is a PDF. Copy its text into a text file",
    b"{\\rtf": "it is rich text. Save it as plain text",
    b"\x1f\x8b": "it is compressed. Unpack it first",
    b"SQLite format 3\0": "it is a database, not a text file",
}
_UNSUPPORTED = (".html", ".htm", ".xml", ".yaml", ".yml", ".toml")
_MARKDOWN = (".md", ".markdown", ".mdc", ".mdx")
_RULES_FILES = (".cursorrules", ".windsurfrules", ".clinerules")
_LIKE_JSON = re.compile(r'\s*(?:\[\s*)?\{\s*"')
_LIKE_MARKDOWN = re.compile(r"^(?:#{1,6} \S|```|<!--)", re.M)


def read_file(path: Path) -> Reading:
    """The rows of a file in any supported format, and the parts of it that are no facts."""
    text = read_text(path)
    with _naming(path):
        name, found = _parse(path.name.lower(), text)
        items = list(found)
    rows = [item for item in items if isinstance(item, Row)]
    return Reading(name, rows, [item for item in items if isinstance(item, Skipped)])


def read_text(path: Path) -> str:
    with _naming(path):
        return _text(_bytes(path))


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise MnemoError(f"Cannot import {path}: {error.strerror}") from error
    except MnemoError as error:
        raise MnemoError(f"Cannot import {path}: {error}") from error


def _bytes(path: Path) -> bytes:
    check_not_live(path)
    if path.is_dir():
        raise MnemoError("it is a folder; choose a file in it")
    if (size := path.stat().st_size) > MAX_BYTES:
        raise MnemoError(f"it has {math.ceil(size / 1e6)} MB; the limit is {MAX_BYTES // 10**6} MB")
    data = path.read_bytes()
    for signature, cause in _NOT_TEXT.items():
        if data.startswith(signature):
            raise MnemoError(cause)
    return data


def _text(data: bytes) -> str:
    # Notes mix languages, code and symbols, which misleads the library's language and mess scores.
    # So it keeps every encoding that fits, and those scores only decide between the code pages.
    matches = from_bytes(
        data,
        cp_isolation=ENCODINGS,
        threshold=math.inf,
        language_threshold=math.inf,
        preemptive_behaviour=False,
    )
    best = min(matches, key=lambda match: (match.encoding[:3] != "utf", match), default=None)
    if best is None or (best.encoding[:3] != "utf" and best.chaos > MOST_CHAOS):
        raise MnemoError("it is binary, or text in an unknown encoding. Save it as UTF-8 text")
    text = str(best).lstrip("\ufeff").replace("\r\n", "\n").replace("\r", "\n")
    if "\0" in text:
        line = text.count("\n", 0, text.index("\0")) + 1
        raise MnemoError(f"line {line} has binary data (a NUL character). Save it as UTF-8 text")
    return text


def _parse(name: str, text: str) -> tuple[str, Iterable[Row | Skipped]]:
    if name.endswith(_UNSUPPORTED):
        raise MnemoError("its format is not supported. Use Markdown, CSV, JSON or plain lines")
    if name.endswith(_MARKDOWN + _RULES_FILES):
        return "Markdown", read_markdown(text, rule_per_line=name.endswith(_RULES_FILES))
    if name.endswith((".csv", ".tsv")):
        return name[-3:].upper(), read_table(text)
    if text.strip() and (name.endswith((".json", ".jsonl", ".ndjson")) or _LIKE_JSON.match(text)):
        return read_json(text)
    if _LIKE_MARKDOWN.search(text):
        return "Markdown", read_markdown(text, rule_per_line=True)
    if has_header(text):
        return "CSV", read_table(text)
    return "plain lines", read_lines(text)

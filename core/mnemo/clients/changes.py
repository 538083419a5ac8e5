"""Changing another program's file so that the change can be taken back exactly.

Text alone cannot say whether a file, a folder or an empty section was there before. So each
addition leaves a receipt with the file as it would be without Mnemo. While the file is as we wrote
it, removal puts that back; once someone else has written, removal cuts out our part alone.
"""

import hashlib
import json
import os
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import asdict, dataclass
from datetime import UTC, datetime
from pathlib import Path

from mnemo.errors import MnemoError
from mnemo.files import write_atomically
from mnemo.home import OWNER_ONLY, Home

BACKUPS_PER_FILE = 5
_BOM = "\ufeff"

Add = Callable[[str], str]
Remove = Callable[[str, str], str]
"""Takes the text, and the text as it was before Mnemo's addition."""


@dataclass(frozen=True)
class Change:
    """A text of None is a file that does not exist."""

    path: Path
    before: str | None
    after: str | None
    without_mnemo: str | None


@dataclass(frozen=True)
class _Receipt:
    without_mnemo: str | None
    written: str
    made_folders: list[str]


@contextmanager
def naming(path: Path) -> Iterator[None]:
    """Turn a failure to read, understand or write a file into a message that names it."""
    try:
        yield
    except UnicodeError as error:
        raise MnemoError(f"Left {path} alone: it is not UTF-8 text") from error
    except (ValueError, RecursionError) as error:
        raise MnemoError(f"Left {path} alone: {error}") from error
    except OSError as error:
        cause = error.strerror if error.filename in (None, str(path)) else error
        raise MnemoError(f"Left {path} alone: {cause}") from error


def _read(path: Path) -> str | None:
    try:
        return path.read_bytes().decode()
    except (FileNotFoundError, NotADirectoryError):
        return None


def _plain(text: str | None) -> str:
    """Without a BOM, and with LF if every line ends in CRLF."""
    text = (text or "").removeprefix(_BOM)
    return text.replace("\r\n", "\n") if text.count("\r\n") == text.count("\n") else text


def read_text(path: Path) -> str:
    return _plain(_read(path))


def holds(path: Path | None, test: Callable[[str], bool]) -> bool:
    """Whether the file can be read and its text passes `test`."""
    with suppress(OSError, ValueError):
        return path is not None and test(read_text(path))
    return False


def _rewrite(text: str, edit: Add) -> str:
    bom, plain = _BOM * text.startswith(_BOM), _plain(text)
    return bom + (edit(plain) if bom + plain == text else edit(plain).replace("\n", "\r\n"))


def _digest(text: str) -> str:
    return hashlib.sha256(text.encode(errors="surrogateescape")).hexdigest()


def _records(home: Home, path: Path) -> Path:
    target = path.resolve()
    return home.backups / "clients" / f"{target.name.lstrip('.')}-{_digest(str(target))[:8]}"


def _receipt(home: Home, path: Path) -> _Receipt | None:
    with suppress(OSError, ValueError, TypeError):
        return _Receipt(**json.loads((_records(home, path) / "receipt.json").read_bytes()))
    return None


def _without(home: Home, path: Path, text: str | None, remove: Remove) -> str | None:
    if text is None:
        return None
    receipt = _receipt(home, path)
    if receipt and receipt.written == _digest(text):
        return receipt.without_mnemo
    original = receipt.without_mnemo if receipt else text
    rest = _rewrite(text, lambda plain: remove(plain, _plain(original)))
    emptied = rest != text and _plain(rest).strip() in ("", "{}")
    return None if emptied and original is None else rest


def addition(home: Home, path: Path, add: Add, remove: Remove) -> Change:
    with naming(path):
        text = _read(path)
        return Change(path, text, _rewrite(text or "", add), _without(home, path, text, remove))


def removal(home: Home, path: Path, remove: Remove) -> Change:
    with naming(path):
        text = _read(path)
        rest = _without(home, path, text, remove)
        return Change(path, text, rest, rest)


def _back_up(records: Path, text: str) -> None:
    write_atomically(records / f"{datetime.now(UTC):%Y%m%d-%H%M%S-%f}.bak", text.encode())
    for old in sorted(records.glob("*.bak"))[:-BACKUPS_PER_FILE]:
        old.unlink()


def _apply(home: Home, change: Change) -> list[str]:
    """Returns the folders that were made for a part that is now gone."""
    target, records = change.path.resolve(), _records(home, change.path)
    if change.before is not None and not os.access(target, os.W_OK):
        raise ValueError("it is read-only")
    records.mkdir(OWNER_ONLY, parents=True, exist_ok=True)
    if change.before is not None:
        _back_up(records, change.before)
    earlier = _receipt(home, target)
    folders = earlier.made_folders if earlier else []
    folders += [str(folder) for folder in target.parents if not folder.exists()]
    if _read(target) != change.before:
        raise ValueError("another program has just changed it; try again")
    if change.after is None:
        target.unlink()
    else:
        target.parent.mkdir(parents=True, exist_ok=True)
        write_atomically(target, change.after.encode())
    if change.after is None or change.after == change.without_mnemo:
        (records / "receipt.json").unlink(missing_ok=True)
        return folders
    receipt = _Receipt(change.without_mnemo, _digest(change.after), folders)
    write_atomically(records / "receipt.json", json.dumps(asdict(receipt)).encode())
    return []


def apply(home: Home, changes: Sequence[Change]) -> None:
    unneeded: list[str] = []
    for change in changes:
        home.create()
        with naming(change.path):
            unneeded += _apply(home, change)
    for folder in sorted(unneeded, reverse=True):
        with suppress(OSError):  # The assistant has put files of its own there.
            Path(folder).rmdir()

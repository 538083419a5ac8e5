"""Exporting the store, in the format that the file's extension names."""

from pathlib import Path

from mnemo.errors import MnemoError
from mnemo.files import replacing
from mnemo.store import facts
from mnemo.store.connection import plain_errors
from mnemo.transfer.archive import write_archive
from mnemo.transfer.writing import write_csv, write_markdown
from mnemo.workspace import Workspace
from mnemo.write import indexing

# Excel reads a CSV file as UTF-8 only if it starts with a byte order mark.
ENCODINGS = {".jsonl": "utf-8", ".md": "utf-8", ".markdown": "utf-8", ".csv": "utf-8-sig"}


def export(space: Workspace, path: Path) -> int:
    """Returns how many facts were written. Only JSONL includes the trash."""
    suffix = path.suffix.lower()
    if suffix not in ENCODINGS:
        raise MnemoError(f"Cannot export to {path.name}: name a .jsonl, .md or .csv file")
    if not path.parent.is_dir():
        raise MnemoError(f"Cannot export to {path}: its folder does not exist")
    indexing.index_text(space)
    with (
        plain_errors(path),
        replacing(path) as scratch,
        scratch.open("w", encoding=ENCODINGS[suffix], newline="") as out,
        space.database.read() as db,
    ):
        if suffix == ".jsonl":
            return write_archive(db, out)
        live = [fact for fact in facts.everything(db) if fact.trashed_at is None]
        (write_csv if suffix == ".csv" else write_markdown)(live, out)
        return len(live)

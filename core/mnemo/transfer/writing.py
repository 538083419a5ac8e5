"""Exports for people: Markdown to read and CSV for a spreadsheet. Both import again."""

import csv
import re
from collections import Counter
from collections.abc import Iterable
from datetime import UTC, datetime
from itertools import groupby
from typing import TextIO

from mnemo.facts import CATEGORIES, Fact
from mnemo.project import project_name
from mnemo.transfer.tables import guarded

COLUMNS = ("content", "category", "tags", "summary", "project", "trust", "pinned", "created_at")
_TITLES = {"coding_style": "Coding style", "tool_pref": "Tool preferences"}
_FITS_A_BULLET = re.compile(r"(?!\d+[.)](?:\s|$)|.*<!--)[\"'(「《“.`]?[^\W_].*")


def write_markdown(facts: Iterable[Fact], out: TextIO) -> None:
    """Bullets by category, then project. A fact with line breaks or markup is a quotation."""
    order = {category: at for at, category in enumerate(CATEGORIES)}
    ordered = sorted(
        facts, key=lambda f: (order.get(f.category, len(order)), f.category, f.project)
    )
    namesakes = Counter(map(project_name, {fact.project for fact in ordered}))
    for category, in_category in groupby(ordered, key=lambda fact: fact.category):
        out.write(f"# {_TITLES.get(category, category.capitalize())}\n\n")
        for project, in_project in groupby(in_category, key=lambda fact: fact.project):
            if project:
                name = project_name(project)
                out.write(f"## Project: `{name if namesakes[name] == 1 else project}`\n\n")
            entries = (_entry(fact.content) for fact in in_project)
            for is_bullet, run in groupby(entries, key=lambda entry: entry.startswith("-")):
                out.write(("\n" if is_bullet else "\n\n").join(run) + "\n\n")


def is_export_heading(line: str) -> bool:
    titles = (f"# {_TITLES.get(category, category.capitalize())}" for category in CATEGORIES)
    return line in titles or line.startswith("## Project: `")


def _entry(content: str) -> str:
    lines = re.split("\r\n?|\n", content)
    if len(lines) == 1 and _FITS_A_BULLET.fullmatch(content):
        return f"- {content}"
    return "\n".join(f"> {line}" if line else ">" for line in lines)


def write_csv(facts: Iterable[Fact], out: TextIO) -> None:
    """A row for each fact. Open `out` as utf-8-sig with newline="", which Excel needs."""
    writer = csv.writer(out, quoting=csv.QUOTE_ALL)
    writer.writerow(COLUMNS)
    for fact in facts:
        texts = (
            fact.content,
            fact.category,
            ",".join(fact.visible_tags),
            fact.summary,
            fact.project,
        )
        writer.writerow(
            [
                *(guarded(text or "") for text in texts),
                f"{fact.trust:.2f}",
                "yes" if fact.pinned else "no",
                datetime.fromtimestamp(fact.created_at, UTC).isoformat(timespec="seconds"),
            ]
        )

"""What a file to import holds, before any of it is checked or stored."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Row:
    where: str
    """Its place in the file, such as "line 12"."""
    content: str
    category: str | None = None
    tags: tuple[str, ...] = ()
    summary: str | None = None
    created_at: float | None = None


@dataclass(frozen=True)
class Skipped:
    where: str
    reason: str


@dataclass(frozen=True)
class Reading:
    format: str
    rows: list[Row]
    skipped: list[Skipped]

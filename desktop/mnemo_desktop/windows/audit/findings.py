"""The audit's findings as rows, and why each kind matters."""

from dataclasses import dataclass

from PySide6.QtCore import QCoreApplication

from mnemo.facts import Fact
from mnemo.memory import Memory
from mnemo.results import Conflict, Findings
from mnemo_desktop.windows.parts.names import scope_name
from mnemo_desktop.windows.parts.rows import Row, fact_row, one_line

Finding = Fact | Conflict


@dataclass(frozen=True)
class Kind:
    label: str
    title: str
    why: str


def kinds() -> dict[str, Kind]:
    """The most pressing first."""
    return {
        "conflicts": Kind(
            QCoreApplication.translate("Kinds", "Conflicts"),
            QCoreApplication.translate("Kinds", "Facts that disagree"),
            QCoreApplication.translate(
                "Kinds",
                "Until you say which holds, assistants get both and may follow the wrong one.",
            ),
        ),
        "flagged": Kind(
            QCoreApplication.translate("Kinds", "Secrets"),
            QCoreApplication.translate("Kinds", "Secrets or injection"),
            QCoreApplication.translate(
                "Kinds",
                "A search can hand keys, addresses or hidden instructions to any assistant.",
            ),
        ),
        "duplicates": Kind(
            QCoreApplication.translate("Kinds", "Duplicates"),
            QCoreApplication.translate("Kinds", "Facts that repeat each other"),
            QCoreApplication.translate(
                "Kinds", "Repeats crowd other facts out of a search's results."
            ),
        ),
        "long": Kind(
            QCoreApplication.translate("Kinds", "Long"),
            QCoreApplication.translate("Kinds", "Long, without a summary"),
            QCoreApplication.translate(
                "Kinds",
                "A long fact ranks lower, and assistants see only its first 500 characters.",
            ),
        ),
        "unhelpful": Kind(
            QCoreApplication.translate("Kinds", "Unhelpful"),
            QCoreApplication.translate("Kinds", "Rarely helpful"),
            QCoreApplication.translate(
                "Kinds",
                "These come up often but are seldom rated helpful; they may be vague or wrong.",
            ),
        ),
        "aging": Kind(
            QCoreApplication.translate("Kinds", "Aging"),
            QCoreApplication.translate("Kinds", "Not used for 60 days"),
            QCoreApplication.translate(
                "Kinds", "Unused facts slowly lose trust, so pin the ones that still matter."
            ),
        ),
        "faded": Kind(
            QCoreApplication.translate("Kinds", "Faded"),
            QCoreApplication.translate("Kinds", "Faded to low trust"),
            QCoreApplication.translate(
                "Kinds",
                "These are left out of briefings, and found only by a close match.",
            ),
        ),
    }


@dataclass(frozen=True)
class Report:
    found: dict[str, Findings[Row[Finding]]]
    total: int
    uncompared: int


def _pair_row(pair: Conflict) -> Row[Finding]:
    older, newer = pair.older, pair.newer
    notes = (f"#{older.id} ↔ #{newer.id}", scope_name(newer.project) if newer.project else "")
    key = frozenset((older.id, newer.id))
    return Row(key, pair, one_line(newer.display), notes, newer.created_at)


def report(memory: Memory) -> Report:
    audit = memory.audit()
    found: dict[str, Findings[Row[Finding]]] = {
        kind: Findings(its.count, [fact_row(fact, fact) for fact in its.items])
        for kind, its in audit.facts.items()
    }
    for kind, pairs in (("conflicts", audit.conflicts), ("duplicates", audit.duplicates)):
        found[kind] = Findings(pairs.count, list(map(_pair_row, pairs.items)))
    return Report(found, audit.total, audit.uncompared)

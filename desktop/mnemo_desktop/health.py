"""The service's status in the user's words: what needs them, and what is being worked on."""

from dataclasses import dataclass
from typing import TYPE_CHECKING, Literal

from PySide6.QtCore import QCoreApplication

if TYPE_CHECKING:
    from mnemo.server.service import Status

Kind = Literal["store", "job", "port", "settings", "model"]


@dataclass(frozen=True)
class Problem:
    kind: Kind
    headline: str
    """Ours alone, so that it is safe in a menu or a notification."""
    detail: str


def problems(status: "Status | None", unreadable: str | None) -> list[Problem]:
    details: dict[Kind, str | None] = {"store": unreadable}
    if status:
        details |= {
            "job": "\n".join(f"{job}: {why}" for job, why in status.schedule.failures.items()),
            "port": status.notices.get("port"),
            "settings": status.notices.get("settings"),
            "model": status.model.detail if status.model.phase == "damaged" else None,
        }
    headlines = {
        "store": QCoreApplication.translate("Health", "The memory cannot be read"),
        "job": QCoreApplication.translate("Health", "A background job failed"),
        "port": QCoreApplication.translate("Health", "Another program has Mnemo's port"),
        "settings": QCoreApplication.translate("Health", "The settings file is broken"),
        "model": QCoreApplication.translate("Health", "The search model is damaged"),
    }
    return [Problem(kind, headlines[kind], detail) for kind, detail in details.items() if detail]


def work_in_hand(status: "Status") -> str:
    """Empty when there is none."""
    if status.model.phase == "downloading":
        doing = QCoreApplication.translate("Health", "Downloading the search model…")
        share = status.model.progress
    elif task := status.task:
        doing = {
            "index": QCoreApplication.translate("Health", "Indexing facts…"),
            "sweep": QCoreApplication.translate("Health", "Looking for conflicts…"),
            "daily": QCoreApplication.translate("Health", "Running the daily jobs…"),
        }[task.name]
        share = task.done / task.total if task.total else None
    else:
        return ""
    return doing if share is None else f"{doing} {share:.0%}"

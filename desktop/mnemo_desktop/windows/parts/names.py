"""The store's keys as the user reads them."""

from PySide6.QtCore import QCoreApplication

from mnemo.facts import PERSON
from mnemo.project import project_name
from mnemo.results import Change
from mnemo_desktop.wording import project_names


def category_name(category: str) -> str:
    return {
        "identity": QCoreApplication.translate("Names", "Identity"),
        "coding_style": QCoreApplication.translate("Names", "Coding style"),
        "tool_pref": QCoreApplication.translate("Names", "Tools"),
        "workflow": QCoreApplication.translate("Names", "Workflow"),
        "general": QCoreApplication.translate("Names", "General"),
    }.get(category, category)


def state_name(state: str) -> str:
    return {
        "live": QCoreApplication.translate("Names", "All facts"),
        "pinned": QCoreApplication.translate("Names", "Pinned"),
        "faded": QCoreApplication.translate("Names", "Faded"),
        "archived": QCoreApplication.translate("Names", "Archived"),
        "trash": QCoreApplication.translate("Names", "Trash"),
    }[state]


def scope_name(project: str) -> str:
    known = project_names.get(project) or project_name(project)
    return known or QCoreApplication.translate("Names", "Global")


def client_name(client: str) -> str:
    you = QCoreApplication.translate("Names", "You")
    return {PERSON: you, "mnemo": "Mnemo"}.get(client, client)


def author_name(change: Change) -> str:
    who = client_name(change.client)
    elsewhere = QCoreApplication.translate("Names", "{who} on {computer}")
    return elsewhere.format(who=who, computer=change.computer) if change.computer else who


def source_name(kind: str, name: str) -> str:
    if kind == "file":
        return project_name(name) or QCoreApplication.translate("Names", "An imported file")
    return client_name(PERSON if kind == "person" else name)


def cause_name(cause: str) -> str:
    return {
        "added": QCoreApplication.translate("Causes", "Saved"),
        "observed": QCoreApplication.translate("Causes", "Observed"),
        "imported": QCoreApplication.translate("Causes", "Imported"),
        "migrated": QCoreApplication.translate("Causes", "Migrated"),
        "merged": QCoreApplication.translate("Causes", "Merged"),
        "updated": QCoreApplication.translate("Causes", "Edited"),
        "removed": QCoreApplication.translate("Causes", "Removed"),
        "superseded": QCoreApplication.translate("Causes", "Replaced"),
        "restored": QCoreApplication.translate("Causes", "Restored"),
        "undone": QCoreApplication.translate("Causes", "Change undone"),
        "redacted": QCoreApplication.translate("Causes", "Redacted"),
        "split": QCoreApplication.translate("Causes", "Split"),
        "helpful": QCoreApplication.translate("Causes", "Rated helpful"),
        "unhelpful": QCoreApplication.translate("Causes", "Rated unhelpful"),
        "retrieved": QCoreApplication.translate("Causes", "Found by a search"),
        "decayed": QCoreApplication.translate("Causes", "Aged"),
        "learned": QCoreApplication.translate("Causes", "Learned from ratings"),
        "contradicted": QCoreApplication.translate("Causes", "Contradicted"),
        "conflict settled": QCoreApplication.translate("Causes", "Conflict settled"),
        "confirmed": QCoreApplication.translate("Causes", "Confirmed"),
        "kept": QCoreApplication.translate("Causes", "Reviewed"),
        "rejected": QCoreApplication.translate("Causes", "Rejected"),
        "reverted": QCoreApplication.translate("Causes", "Taken back"),
        "refused": QCoreApplication.translate("Causes", "Offered again, and refused"),
        "moved": QCoreApplication.translate("Causes", "Moved with its project"),
        "forked": QCoreApplication.translate("Causes", "Edited on two computers"),
    }.get(cause, cause)


def field_name(field: str) -> str:
    return {
        "content": QCoreApplication.translate("Names", "Content"),
        "summary": QCoreApplication.translate("Names", "Summary"),
        "category": QCoreApplication.translate("Names", "Category"),
        "tags": QCoreApplication.translate("Names", "Tags"),
        "project": QCoreApplication.translate("Names", "Scope"),
        "trust": QCoreApplication.translate("Names", "Trust"),
        "pinned": QCoreApplication.translate("Names", "Pinned"),
    }.get(field, field)


def warning_name(kind: str) -> str:
    return {
        "injection": QCoreApplication.translate("Names", "Prompt injection"),
        "email": QCoreApplication.translate("Names", "E-mail address"),
        "secret": QCoreApplication.translate("Names", "Key or password"),
        "invisible": QCoreApplication.translate("Names", "Invisible characters"),
    }.get(kind, kind)

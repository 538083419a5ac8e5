"""The projects with their folders, and the facts that no folder leads to any more."""

import sqlite3
from collections import defaultdict
from dataclasses import dataclass, replace
from typing import Literal

from mnemo.errors import MnemoError, NotFoundError
from mnemo.facts import GLOBAL, Caller, Filter
from mnemo.project import locate, on_disk, path_text, project_name, remote_of
from mnemo.store import projects
from mnemo.store.projects import Sighting
from mnemo.workspace import Workspace
from mnemo.write.projects import caller_at, is_missing, is_stray, keys_of

NAMED_IN_BRIEFING = 2
LONGEST_IN_BRIEFING = 80

FolderState = Literal["here", "missing", "changed"]


@dataclass(frozen=True)
class Folder:
    path: str
    state: FolderState
    """`changed`: it has another remote now, or none."""


@dataclass(frozen=True)
class Project:
    key: str
    name: str
    remote: str
    folders: tuple[Folder, ...]
    """Where this computer has seen it; those that are still here come first."""
    facts: int
    stray: bool = False
    """The home folder, or another that is no project, with facts from an earlier release."""

    @property
    def folder(self) -> str | None:
        """Where a client would get its facts."""
        return next((one.path for one in self.folders if one.state == "here"), None)

    @property
    def left_behind(self) -> bool:
        return bool(self.facts and self.folders) and not self.folder


def _folder(seen: Sighting) -> Folder:
    if is_missing(seen.folder):
        return Folder(seen.folder, "missing")
    place = locate(seen.folder)
    same = place.folder == seen.folder and seen.remote in ("", place.remote)
    return Folder(seen.folder, "here" if same else "changed")


def _listed(db: sqlite3.Connection) -> list[Project]:
    folders: defaultdict[str, dict[str, Folder]] = defaultdict(dict)
    for seen in projects.sightings(db):
        known = folders[projects.current(db, seen.project)]
        if seen.folder not in known or known[seen.folder].state != "here":
            known[seen.folder] = _folder(seen)
    listed = []
    for key, record in projects.everything(db).items():
        if projects.current(db, key) == key:
            own = sorted(folders[key].values(), key=lambda one: one.state != "here")
            count = projects.live_facts(db, projects.family(db, key))
            listed.append(Project(key, record.name, record.remote, (*own,), count, is_stray(key)))
    return [one for one in listed if one.facts or (one.folder and not one.stray)]


def listed(space: Workspace) -> list[Project]:
    """Those that have facts or a folder here, by name."""
    with space.snapshot() as db:
        return sorted(_listed(db), key=lambda one: (one.name.casefold(), one.key))


def resolved(space: Workspace, wanted: Filter) -> Filter:
    """A program may name projects by their folders."""
    return replace(wanted, projects=keys_of(space, wanted.projects)) if wanted.projects else wanted


def names(space: Workspace) -> dict[str, str]:
    """By key, for every key that a fact may have. It looks at no folder."""
    with space.database.read() as db:
        records = projects.everything(db)
        return {
            key: records.get(projects.current(db, key), one).name for key, one in records.items()
        }


def find(space: Workspace, given: str) -> Project:
    """The project that a person means by a name, a key, a remote or a folder."""
    given = path_text(given)
    known = listed(space)
    remote = remote_of(given) or given
    found = [one for one in known if given == one.key] or [
        one
        for one in known
        if given.casefold() == one.name.casefold() or (remote and remote == one.remote)
    ]
    if given and not found:
        key = caller_at(space, on_disk(given).absolute()).project
        folder = path_text(on_disk(given).resolve())
        # A word that is no project's name must not mean the repository around the working folder.
        found = [
            one
            for one in listed(space)
            if (one.key == key and not is_missing(given)) or one.key == folder
        ]
    if len(found) > 1:
        keys = ", ".join(one.key for one in found)
        raise MnemoError(f"Several projects are called {given}; name one of {keys}")
    if not found:
        raise NotFoundError(f"There is no project {given}")
    return found[0]


def _may_be_here(lost: Project, caller: Caller, *, is_new: bool) -> bool:
    """It was in the caller's folder or a namesake, or nothing would bring it to a new one."""
    names = {project_name(one.path) for one in lost.folders}
    return project_name(caller.folder) in names or (is_new and not lost.remote)


def left_behind_note(db: sqlite3.Connection, caller: Caller) -> str:
    """One line for the briefing, on facts that may belong to the caller's project; mostly none."""
    if caller.project == GLOBAL or not caller.folder:
        return ""
    is_new = not projects.live_facts(db, projects.family(db, caller.project))
    lost = [
        one for one in _listed(db) if one.left_behind and _may_be_here(one, caller, is_new=is_new)
    ]
    lost.sort(key=lambda one: (not _may_be_here(one, caller, is_new=False), -one.facts))
    if not lost:
        return ""
    named = "; ".join(map(_described, lost[:NAMED_IN_BRIEFING]))
    return (
        f"Left behind: {named}. If that is this project, tell the user to relink it on Mnemo's "
        "Projects page or with `mnemo projects relink`."
    )


def _described(lost: Project) -> str:
    folder = lost.folders[0]
    name, path = (
        " ".join(text.split())[-LONGEST_IN_BRIEFING:] for text in (lost.name, folder.path)
    )
    why = "is missing" if folder.state == "missing" else "has another remote now"
    return f'{lost.facts} fact{"s" * (lost.facts != 1)} of "{name}" ({path} {why})'

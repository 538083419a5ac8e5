"""Importing a file as one run, in short transactions so that assistants can write in between."""

from collections.abc import Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field, replace
from pathlib import Path

from filelock import FileLock

from mnemo.errors import CancelledError, MnemoError, RejectedError, TextTakenError
from mnemo.facts import ANYONE, GLOBAL, Caller, Progress
from mnemo.project import on_disk, path_text
from mnemo.store import backups, facts, followed, pairs, projects
from mnemo.store.followed import FileLine, Followed
from mnemo.transfer import following, merging, previews, takeover
from mnemo.transfer.following import Difference
from mnemo.transfer.gathering import real, stamp, work_tree
from mnemo.transfer.previews import Entry, Preview
from mnemo.transfer.rows import Skipped
from mnemo.workspace import Transaction, Workspace
from mnemo.write import additions, conflicts, edits, transactions
from mnemo.write.indexing import quietly

REPORTED_EVERY = 25


@dataclass
class Imported:
    run: int
    skipped: list[Skipped]
    added: int = 0
    updated: int = 0
    known: int = 0
    conflicts: int = 0
    warnings: list[tuple[str, str]] = field(default_factory=list)
    """Where in the file, and the message."""
    cancelled: bool = False
    """What came in before stays; the run can be undone, and importing again does the rest."""
    removed: int = 0
    erased: int = 0


def _open_conflicts(space: Workspace) -> int:
    with space.database.read() as db:
        return len(pairs.unsettled(db, ["conflict"]))


def preview(space: Workspace, path: Path, project: str | None = GLOBAL) -> Preview:
    """`project` is for facts that bring none; None stands for the one that the file is in."""
    plan = previews.preview(space, path, project)
    with space.database.read() as db:
        if plan.archive or followed.project_of(db, plan.root) != plan.project:
            return plan
        return replace(plan, removals=following.removals(db, plan))


def run_import(
    space: Workspace,
    preview: Preview,
    caller: Caller = ANYONE,
    progress: Progress = quietly,
    *,
    follow: bool = False,
) -> Imported:
    """A file that is followed already is brought in step, with or without `follow`."""
    if follow and preview.archive:
        raise MnemoError("A Mnemo store or export cannot be followed; `mnemo sync` does that")
    backups.create(space.home, "import", space.clock())
    caller = Caller(caller.client, actor="import")
    kind = merging.RUN if preview.archive else "import"
    run = transactions.start_run(space, caller, kind, path_text(preview.path.name))
    report, open_before = Imported(run, [*preview.skipped]), _open_conflicts(space)
    try:
        if preview.archive:
            _merge(space, preview, caller, progress, report)
        else:
            _import_rows(space, preview, caller, progress, report, follow=follow)
    except (CancelledError, KeyboardInterrupt):
        report.cancelled = True
    space.database.flush()
    report.conflicts = max(0, _open_conflicts(space) - open_before)
    return report


def pass_lock(space: Workspace) -> FileLock:
    """Held for a pass over a followed file, so that a command and the app take turns."""
    return FileLock(space.home.path / "follow.lock")


def _import_rows(
    space: Workspace,
    plan: Preview,
    caller: Caller,
    progress: Progress,
    report: Imported,
    *,
    follow: bool,
) -> None:
    with space.database.read() as db:
        followed_for = followed.project_of(db, plan.root)
    if not follow and followed_for != plan.project:
        is_copy = followed_for is not None
        with space.database.read() as db:
            found = Difference(plan.entries) if is_copy else following.news(db, plan)
        _Pass(space, plan, caller, report, remembers=not is_copy).apply(found, progress)
        return
    with pass_lock(space):
        if followed_for is None:
            plan = takeover.take_over(space, plan, caller)
        with space.database.read() as db:
            found = following.difference(db, plan, asked=True)
        _Pass(space, plan, caller, report).apply(found, progress)
        _note_pass(space, plan)


def _merge(
    space: Workspace, plan: Preview, caller: Caller, progress: Progress, report: Imported
) -> None:
    assert plan.archive
    both = zip(plan.entries, plan.archive.records, strict=True)
    chosen = [(entry, record) for entry, record in both if entry.chosen]
    merger = merging.Merger(space, caller, report.run)
    try:
        report.erased = merger.erase(plan.archive.erased)
        merger.merge_projects(plan.archive.projects)
        merger.merge([record for _, record in chosen], progress)
    finally:
        for (entry, _), outcome in zip(chosen, merger.finish(), strict=False):
            if isinstance(outcome, MnemoError):
                report.skipped.append(Skipped(entry.where, str(outcome)))
            else:
                setattr(report, outcome, getattr(report, outcome) + 1)
                report.warnings += [(entry.where, message) for message in entry.warnings]
    merger.index(progress)


@dataclass(frozen=True)
class _Pass:
    space: Workspace
    plan: Preview
    caller: Caller
    report: Imported
    remembers: bool = True
    """Which line became which fact; not for a copy of a followed file in another scope."""

    def apply(self, found: Difference, progress: Progress) -> None:
        space, root, caller, report = self.space, self.plan.root, self.caller, self.report
        report.known += found.same
        space.in_slices(caller, found.moved, lambda tx, pair: following.move_line(tx, root, *pair))
        report.removed += sum(
            transactions.in_slices(
                *(space, caller, found.gone),
                lambda tx, line: following.drop_line(tx, root, line),
                report.run,
            )
        )
        changed = transactions.in_slices(
            *(space, caller, found.changed),
            lambda tx, pair: following.change_line(tx, root, *pair),
            report.run,
        )
        report.updated += sum(changed)
        new = [entry for (entry, _), done in zip(found.changed, changed, strict=True) if not done]
        new += found.new
        self._remember([following.line_of(entry, None) for entry in new if not entry.chosen])
        upgrades = [entry for entry in new if entry.chosen and entry.forerunners]
        transactions.in_slices(space, caller, upgrades, self._upgrade, report.run)
        self._add([entry for entry in new if entry.chosen and not entry.forerunners], progress)

    def _remember(self, lines: Sequence[FileLine]) -> None:
        if lines and self.remembers:
            with self.space.transaction(self.caller, durable=False) as tx:
                followed.save_lines(tx.db, self.plan.root, lines)

    def _upgrade(self, tx: Transaction, entry: Entry) -> None:
        """An earlier release's facts gain their headings, unless someone has made them theirs."""
        olds = list(reversed(facts.by_id(tx.db, entry.forerunners).values()))
        upgraded = False
        if olds and all(following.is_untouched(tx.db, fact) for fact in olds):
            with suppress(TextTakenError, RejectedError):
                upgraded = (
                    following.rewrite(tx, tx.settle(olds[0]), entry).content != olds[0].content
                )
                if conflicts.rivals(tx.db, olds[0].id):  # Perhaps with lines of its own file.
                    conflicts.judge_again(tx, olds[0].id)
                for fact in olds[1:]:
                    edits.remove(tx, fact.id, "superseded")
        self.report.updated += upgraded
        self.report.known += not upgraded
        self._remember([following.line_of(entry, entry.forerunners[0])])

    def _add(self, entries: Sequence[Entry], progress: Progress) -> None:
        report, lines = self.report, list[FileLine]()
        with self.space.database.read() as db:
            left_behind = following.left_behind(db, self.plan)
        drafts = [replace(entry.draft, left_behind=left_behind) for entry in entries]
        progress(0, len(entries))
        with closing(additions.adding(self.space, drafts, self.caller, report.run)) as outcomes:
            try:
                for done, (entry, outcome) in enumerate(zip(entries, outcomes, strict=True), 1):
                    lines.append(following.line_of(entry, outcome.fact_id))
                    self._count(entry, outcome)
                    if done % REPORTED_EVERY == 0 or done == len(entries):
                        self._remember(lines)
                        lines.clear()
                        progress(done, len(entries))
            finally:
                self._remember(lines)

    def _count(self, entry: Entry, outcome: additions.Outcome) -> None:
        report = self.report
        if outcome.rejected:
            report.skipped.append(Skipped(entry.where, "you rejected this"))
            return
        report.added += not outcome.merged
        report.updated += outcome.rewritten
        report.known += outcome.merged and not outcome.rewritten
        report.warnings += [(entry.where, message) for message in entry.warnings]


def _note_pass(space: Workspace, plan: Preview) -> None:
    with space.database.write() as db:
        followed.save(db, Followed(plan.root, plan.project, plan.reading.stamps, space.clock()))


def listed(space: Workspace) -> list[Followed]:
    with space.database.read() as db:
        return [
            replace(one, project=projects.current(db, one.project))
            for one in followed.everything(db)
        ]


def project_followed(space: Workspace, path: Path, follow: bool) -> str | None:
    """The project for `preview` when a command names none: global, unless the file is followed."""
    root = path_text(real(path))
    return next(
        (one.project for one in listed(space) if one.root == root), None if follow else GLOBAL
    )


def unfollow(space: Workspace, path: Path) -> None:
    """Its facts stay."""
    with space.database.write() as db:
        names = (real(path.parent) / path.name, real(path))  # It may have become a link.
        if not any(followed.remove(db, path_text(name)) for name in names):
            raise MnemoError(f"{path} is not followed; `mnemo import --following` lists what is")


def present_stamps(one: Followed) -> dict[str, str]:
    return {name: stamp(on_disk(name)) for name in one.stamps}


def catch_up(space: Workspace, one: Followed, progress: Progress = quietly) -> None:
    """An automatic pass. Others can write to a repository, so its news wait to be kept."""
    path, stamps = on_disk(one.root), present_stamps(one)
    try:
        if real(path) != path:
            raise MnemoError(f"{one.root} has become a link, and is no longer read")
        plan = previews.preview(space, path, one.project)
        if plan.archive:
            raise MnemoError(f"{one.root} has become a Mnemo store or export")
    except MnemoError as error:
        with space.database.write() as db:
            if followed.get(db, one.root):
                followed.save(db, replace(one, stamps=stamps, error=str(error)))
        return
    shared = {path_text(file) for file in plan.reading.files if work_tree(file)}
    entries = [
        replace(entry, draft=replace(entry.draft, held=entry.draft.file in shared))
        for entry in plan.entries
    ]
    plan = replace(plan, entries=entries)
    with space.database.read() as db:
        found = following.difference(db, plan, asked=False)
    if found:
        caller = Caller(path_text(path.name), actor="follower")
        run = transactions.start_run(space, caller, "follow", caller.client)
        _Pass(space, plan, caller, Imported(run, [])).apply(found, progress)
    with space.database.write() as db:
        if followed.get(db, one.root):
            _note_pass(space, plan)

"""Commands that move facts in and out: backup, restore, import and export."""

import sys
from dataclasses import asdict
from pathlib import Path

import click

from mnemo.cli.opening import caller, open_memory, project_for, scope_option
from mnemo.cli.output import json_option, progress_bar, show, wants_json
from mnemo.discovery import app_is_running
from mnemo.errors import DamagedStoreError, MnemoError
from mnemo.home import Home

FILE = click.Path(dir_okay=False, path_type=Path)


@click.command()
@click.argument("file", type=FILE, required=False)
@json_option
def backup(file: Path | None) -> None:
    """Back up the store, to FILE or among the rotated backups."""
    show({"backup": str(open_memory().back_up(file))})


@click.command()
@click.argument("file", type=FILE, required=False)
@click.option("--latest", is_flag=True, help="Restore the newest backup.")
@click.option("--empty", is_flag=True, help="Set a damaged store aside and start with none.")
@json_option
def restore(file: Path | None, latest: bool, empty: bool) -> None:
    """Put a backup in the store's place; what it holds now is kept. Without FILE, list backups."""
    from mnemo.memory import list_backups, replace_damaged_store
    from mnemo.replies import when

    home = Home.from_environment()
    backups = list_backups(home)
    if not (file or latest or empty):
        rows = [{"backup": str(one.path), "at": when(one.at), "bytes": one.size} for one in backups]
        show({"backups": rows}, rows)
        return
    if latest and not backups:
        raise MnemoError(f"There is no backup in {home.backups}")
    source = backups[0].path if latest else file
    if source and not source.exists() and (home.backups / source).is_file():
        source = home.backups / source
    try:
        memory = open_memory()
        if not source:
            memory.repair()
            raise MnemoError("The store is sound; --empty only replaces a damaged one")
        show({"restored": str(source), "previous": str(memory.restore_backup(source))})
    except DamagedStoreError:
        if app_is_running(home):
            raise MnemoError("The store is damaged. Quit Mnemo, then restore again.") from None
        click.get_current_context().close()
        aside = replace_damaged_store(home, source)
        show({"restored": source and str(source), "set_aside": str(aside)})


@click.command("import")
@click.argument("file", type=FILE)
@click.option("--dry-run", is_flag=True, help="Only show what the file holds.")
@click.option("--yes", "-y", is_flag=True, help="Do not ask first.")
@scope_option
@json_option
def import_file(file: Path, dry_run: bool, yes: bool, scope: str | None) -> None:
    """Import notes, a table, or another memory's export or database."""
    memory = open_memory()
    plan = memory.preview_import(file, project_for(scope))
    new = sum(not entry.known for entry in plan.entries)
    if dry_run:
        rows = [
            {"where": one.where, "content": one.draft.content, "category": one.draft.category}
            | {"tags": one.draft.tags, "known": one.known, "warnings": one.warnings}
            for one in plan.entries
        ]
        skipped = list(map(asdict, plan.skipped))
        counts = {"dry_run": True, "format": plan.format, "new": new, "known": len(rows) - new}
        show(counts | {"facts": rows, "skipped": skipped}, [*rows, *skipped])
        return
    if not yes and sys.stdin.isatty() and not wants_json():
        found = f"{file.name} ({plan.format}) holds {len(plan.entries)} facts, {new} of them new"
        click.confirm(f"{found}. Import?", default=True, abort=True)
    with progress_bar("Importing") as progress:
        report = memory.run_import(plan, caller(), progress)
    warnings = [{"where": where, "warning": message} for where, message in report.warnings]
    undo = f"mnemo undo {report.run}"
    show({"format": plan.format} | asdict(report) | {"warnings": warnings, "undo": undo})
    if report.cancelled:
        raise click.Abort


@click.command()
@click.argument("file", type=FILE)
@json_option
def export(file: Path) -> None:
    """Write all facts to a .jsonl (everything), .md or .csv file."""
    show({"exported": open_memory().export(file), "file": str(file)})

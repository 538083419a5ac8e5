"""Printing results: tables on a terminal, JSON when piped or asked for."""

import json
import re
import sys
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from typing import Any

import click

from mnemo.facts import Progress

_WANTS_JSON = "mnemo.json"
_CONTROL = re.compile(r"[\x00-\x08\x0b-\x1f\x7f-\x9f]")


def _remember_json(context: click.Context, _: click.Parameter, value: bool) -> None:
    context.meta[_WANTS_JSON] = value


json_option = click.option(
    "--json",
    is_flag=True,
    expose_value=False,
    callback=_remember_json,
    help="Print JSON, also on a terminal.",
)


def wants_json() -> bool:
    return click.get_current_context().meta.get(_WANTS_JSON) or not sys.stdout.isatty()


def _cell(value: object) -> str:
    if isinstance(value, Mapping):
        return ", ".join(f"{key}: {_cell(item)}" for key, item in value.items())
    if isinstance(value, list | tuple):
        return "\n".join(map(_cell, value))
    # A fact must not be able to send escape sequences to the terminal.
    return "" if value is None else _CONTROL.sub("\ufffd", str(value))


def show(data: Any, rows: Sequence[Mapping[str, object]] | None = None) -> None:
    """Print `data` as JSON, or a table of `rows`, or of `data`'s keys when there are none."""
    if wants_json():
        click.echo(json.dumps(data, ensure_ascii=False, indent=2))
        return
    from rich import box
    from rich.console import Console
    from rich.table import Table

    if rows is None and isinstance(data, list):
        rows = data
    if rows is not None and not rows:
        click.echo("Nothing to show.")
        return
    table = Table(box=box.SIMPLE_HEAD, show_header=rows is not None, show_edge=False)
    records = rows or [{"key": key, "value": value} for key, value in data.items()]
    columns = list(dict.fromkeys(column for record in records for column in record))
    for column in columns:
        table.add_column(column, overflow="fold")
    for record in records:
        table.add_row(*(_cell(record.get(column)) for column in columns))
    Console(markup=False, emoji=False, highlight=False).print(table)


@contextmanager
def progress_bar(title: str) -> Iterator[Progress]:
    """A bar on stderr, which appears with the first report."""
    from rich.console import Console
    from rich.progress import Progress as Bars

    bars = Bars(console=Console(stderr=True))
    task = bars.add_task(title)

    def report(done: int, total: int) -> None:
        bars.update(task, completed=done, total=total)
        bars.start()

    try:
        yield report
    finally:
        if bars.live.is_started:
            bars.stop()

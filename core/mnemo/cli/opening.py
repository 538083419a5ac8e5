"""What commands share: the store, the caller, and common options."""

from typing import TYPE_CHECKING

import click

from mnemo.environment import debugging
from mnemo.facts import CATEGORIES, GLOBAL, Caller
from mnemo.home import Home
from mnemo.project import client_folder, project_of

if TYPE_CHECKING:
    from mnemo.memory import Memory

FACT_ID = click.IntRange(1, 2**63 - 1)
category_option = click.option("--category", type=click.Choice(CATEGORIES, case_sensitive=False))
scope_option = click.option(
    "--scope",
    type=click.Choice(["global", "project"], case_sensitive=False),
    help="project: only for the repository around the working folder.",
)


def open_memory() -> "Memory":
    """The store, which is closed when the command ends."""
    from mnemo.memory import Memory
    from mnemo.settings import load_settings

    settings, problem = load_settings(Home.from_environment())
    if problem:
        click.echo(f"Warning: {problem}", err=True)
    return click.get_current_context().with_resource(Memory(settings=settings))


def caller() -> Caller:
    return Caller("cli", project_of(client_folder()), debugging())


def project_for(scope: str | None) -> str:
    return caller().project if scope == "project" else GLOBAL

"""`status` and `doctor`: what state Mnemo is in, and what is wrong with it."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

import click

from mnemo import __version__
from mnemo.cli.opening import open_memory
from mnemo.cli.output import json_option, progress_bar, show
from mnemo.discovery import running_endpoint
from mnemo.errors import MnemoError
from mnemo.home import Home

if TYPE_CHECKING:
    from mnemo.memory import Memory

Check = tuple[str, bool, str]
"""What was checked, whether it is sound, and what was found."""


@click.command()
@json_option
def status() -> None:
    """Show the app, the store, the model and the jobs."""
    from mnemo.replies import when

    memory = open_memory()
    app = running_endpoint(memory.home)
    totals, schedule = memory.totals(), memory.schedule()
    unindexed = memory.unindexed()  # Loads the model, which is when damage shows.
    model = memory.model.state()
    show(
        {
            "version": __version__,
            "running": app is not None,
            "endpoint": app and app.url,
            "paused": memory.paused(),
            "folder": str(memory.home.path),
            "facts": totals.by_state["live"],
            "by_state": totals.by_state,
            "search": "keywords and meaning" if model.phase == "ready" else "keywords only",
            "model": {"state": model.phase, "detail": model.detail},
            "unindexed": unindexed,
            "last_learn": when(schedule.last_run),
            "failing_jobs": schedule.failures,
        }
    )


def _check_store(memory: "Memory") -> Iterator[Check]:
    with progress_bar("Rebuilding indexes") as progress:
        repairs = memory.repair(progress)
    yield "database", True, f"{memory.home.database} is sound"
    done = ["rebuilt the keyword index"] * repairs.keyword_index_rebuilt
    done += [f"encoded {repairs.facts_encoded} facts"] * bool(repairs.facts_encoded)
    yield "indexes", True, ", ".join(done) or "they agree with the facts"
    model = memory.model.state()
    yield "model", model.phase != "damaged", model.detail
    for job, message in memory.schedule().failures.items():
        yield f"{job} job", False, message


def _check_endpoint(home: Home) -> Check:
    from mnemo.server.link import answers

    if not (app := running_endpoint(home)):
        return "endpoint", True, "the app is not running; `mnemo stdio` serves the store itself"
    alive = answers(app)
    return "endpoint", alive, f"{app.url} {'answers' if alive else 'does not answer'}"


def _check_assistants(home: Home) -> Iterator[Check]:
    from mnemo import clients

    for one in clients.statuses(home):
        if one.state is not clients.State.NOT_CONNECTED:
            yield one.client.name, one.state is clients.State.CONNECTED, one.message


def _checks(home: Home) -> Iterator[Check]:
    from mnemo.settings import load_settings

    problem = load_settings(home)[1]
    yield "settings", not problem, problem or "readable"
    try:
        yield from _check_store(open_memory())
    except MnemoError as error:
        yield "database", False, str(error)
    yield _check_endpoint(home)
    yield from _check_assistants(home)


@click.command()
@json_option
def doctor() -> None:
    """Check the database, indexes, model, endpoint and assistants; rebuild what is derived."""
    checks = [
        dict(zip(("check", "ok", "detail"), one, strict=True))
        for one in _checks(Home.from_environment())
    ]
    failed = [str(check["detail"]) for check in checks if not check["ok"]]
    show({"ok": not failed, "checks": checks}, checks)
    if failed:
        raise click.ClickException("\n".join(failed))

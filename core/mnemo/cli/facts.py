"""Commands that add, find and change facts. They share the tools' code and replies."""

from collections.abc import Callable
from dataclasses import asdict
from typing import Any

import click

from mnemo.cli.opening import FACT_ID, caller, category_option, open_memory, scope_option
from mnemo.cli.output import json_option, show
from mnemo.facts import GLOBAL, Filter

Command = Callable[..., None]
tags_option = click.option("--tags", help="Comma-separated.")
min_trust_option = click.option("--min-trust", type=click.FloatRange(0, 1))
all_projects_option = click.option("--all-projects", is_flag=True, help="Not only this folder's.")


def _limit_option(default: int) -> Callable[[Command], Command]:
    return click.option(
        "--limit", type=click.IntRange(1, 10**9), default=default, show_default=True
    )


def _run(action: str, **given: object) -> Any:
    """A tool's action. The pause stops assistants, not the person at the terminal."""
    from mnemo.server.arguments import read_arguments
    from mnemo.server.tools import Call

    arguments = read_arguments({"action": action, **given})
    return Call(open_memory(), arguments, caller()).run()


def _projects(all_projects: bool) -> tuple[str, ...] | None:
    return None if all_projects else (GLOBAL, caller().project)


@click.command()
@click.argument("content")
@category_option
@tags_option
@click.option("--summary", help="A short form of a long fact.")
@click.option("--supersedes", type=FACT_ID, metavar="ID", help="The fact that this one replaces.")
@scope_option
@json_option
def add(**given: object) -> None:
    """Remember a fact."""
    show(_run("add", **given))


@click.command()
@click.argument("content")
@category_option
@tags_option
@scope_option
@json_option
def observe(**given: object) -> None:
    """Remember something that was only noticed, with less trust."""
    show(_run("auto_observe", **given))


@click.command(context_settings={"ignore_unknown_options": True, "help_option_names": ["--help"]})
@click.argument("query", nargs=-1, required=True)
@category_option
@min_trust_option
@_limit_option(10)
@all_projects_option
@click.option("--explain", is_flag=True, help="Say why each fact matched.")
@json_option
def search(
    query: tuple[str, ...],
    category: str | None,
    min_trust: float | None,
    limit: int,
    all_projects: bool,
    explain: bool,
) -> None:
    """Find facts by their words and meaning."""
    from mnemo.replies import MOST, marks
    from mnemo.results import Request

    wanted = Filter(category, min_trust, _projects(all_projects))
    request = Request("search", (" ".join(query),), wanted, min(limit, MOST))
    retrieved = open_memory().retrieve(request, caller())
    if retrieved.trace:
        click.echo(retrieved.trace, err=True)
    results, rows = [], []
    for hit in retrieved.hits:
        fact, score = hit.fact, round(hit.score, 3)
        why = {k: round(v, 3) if isinstance(v, float) else v for k, v in asdict(hit.why).items()}
        shared = {"content": fact.content, "category": fact.category}
        scores = {"trust_score": round(fact.trust, 2), "score": score}
        more = {"explain": why} if explain else {}
        results.append({"fact_id": fact.id} | shared | scores | marks(hit) | more)
        notes = [mark for mark in marks(hit) if mark != "scope"]
        rows.append(
            {"id": fact.id} | shared | {"content": fact.display} | scores | {"notes": notes} | more
        )
    show({"results": results, "count": len(results)}, rows)


@click.command("list")
@category_option
@min_trust_option
@_limit_option(50)
@click.option("--offset", type=click.IntRange(0, 10**9), default=0)
@click.option("--tag")
@click.option(
    "--state", type=click.Choice(["live", "pinned", "faded", "archived", "trash"]), default="live"
)
@all_projects_option
@json_option
def list_facts(limit: int, offset: int, all_projects: bool, **filters: Any) -> None:
    """List facts, most trusted first."""
    from mnemo import replies

    memory = open_memory()
    wanted = Filter(projects=_projects(all_projects), **filters)
    found = memory.facts(wanted, limit, offset)
    rows = [
        {
            "id": one.id,
            "content": one.display,
            "category": one.category,
            "trust": f"{one.trust:.2f}",
        }
        for one in found
    ]
    total = memory.count(wanted)
    show({"facts": list(map(replies.fact, found)), "count": len(found), "total": total}, rows)


@click.command()
@click.argument("fact_id", type=FACT_ID)
@click.argument("rating", type=click.Choice(["helpful", "unhelpful"], case_sensitive=False))
@json_option
def feedback(fact_id: int, rating: str) -> None:
    """Rate a fact."""
    rated = _run(rating, fact_id=fact_id)
    trust = {"old_trust": rated["oldTrust"], "new_trust": rated["newTrust"]}
    show({"updated": True, "fact_id": fact_id} | trust)


@click.command()
@click.argument("fact_id", type=FACT_ID)
@click.option("--content")
@click.option("--summary")
@category_option
@tags_option
@scope_option
@click.option("--pin/--unpin", "pinned", default=None)
@click.option("--trust-delta", type=float)
@json_option
def update(fact_id: int, **given: object) -> None:
    """Change a fact."""
    reply = _run("update", fact_id=fact_id, **given)
    if not reply["updated"]:
        raise click.ClickException(f"fact_id {fact_id} not found")
    show(reply)


@click.command()
@click.argument("fact_ids", type=FACT_ID, nargs=-1, required=True)
@click.option("--forever", is_flag=True, help="Erase them, with their history. This is final.")
@json_option
def remove(fact_ids: tuple[int, ...], forever: bool) -> None:
    """Move facts to the trash."""
    if not forever:
        show(_run("remove", fact_ids=list(fact_ids)))
        return
    erased = open_memory().erase(fact_ids, "cli")
    show({"erased": erased, "note": "Backups made before now still hold them."})


@click.command()
@click.argument("fact_id", type=FACT_ID)
@json_option
def history(fact_id: int) -> None:
    """Show every change of a fact."""
    from mnemo import replies

    changes = list(map(replies.change, open_memory().details(fact_id).history))
    show({"fact_id": fact_id, "history": changes, "count": len(changes)}, changes)


@click.command()
@click.argument("fact_id", type=FACT_ID)
@click.option("--version", type=int, help="As `mnemo history` numbers them.")
@json_option
def revert(**given: object) -> None:
    """Bring a fact back from the trash, or to an earlier version."""
    show(_run("restore", **given))

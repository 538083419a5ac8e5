"""Commands that assistants talk to."""

import json
import signal
import sys
import threading
import time
from contextlib import suppress
from urllib.parse import urljoin

import click

from mnemo.cli.opening import open_memory
from mnemo.discovery import Address, app_is_running, running_endpoint
from mnemo.facts import Caller
from mnemo.home import Home
from mnemo.project import client_folder, project_of
from mnemo.server.headers import QUIT_PATH

QUIT_WAIT_S = 20


@click.command()
def serve() -> None:
    """Run the memory, the endpoint and the jobs without a tray."""
    from mnemo.logs import start_logging
    from mnemo.server.service import Service

    stop = threading.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda *_: stop.set())
    service = Service(Home.from_environment(), stop.set)
    try:
        start_logging(service.home)
        service.start()
        click.echo(f"Mnemo is listening on {service.address.url}")
        while not stop.wait(1):  # On Windows an endless wait cannot be interrupted.
            pass
    finally:
        service.stop()


@click.command("quit")
def quit_app() -> None:
    """End the running tray app or `mnemo serve`, and wait until it has gone."""
    from mnemo.server.link import AppLink

    home = Home.from_environment()
    if not (app := running_endpoint(home)):
        click.echo("Mnemo is not running.", err=True)
        return
    AppLink(QUIT_WAIT_S).ask(Address(urljoin(app.url, QUIT_PATH), app.token), b"", {})
    deadline = time.monotonic() + QUIT_WAIT_S
    while app_is_running(home):
        if time.monotonic() > deadline:
            raise click.ClickException(f"Mnemo has not ended after {QUIT_WAIT_S} seconds")
        time.sleep(0.05)


@click.command()
def stdio() -> None:
    """Speak MCP on standard input and output, for clients that start a command."""
    from mnemo.server.bridge import main

    main()


@click.command()
@click.option("--hook", is_flag=True, help="Answer as a Claude Code SessionStart hook.")
@click.option("--json", "as_json", is_flag=True, help="Print JSON.")
def context(hook: bool, as_json: bool) -> None:
    """Print the briefing that assistants get in this folder."""
    from mnemo.server.briefing import brief

    folder = client_folder()
    if hook and not sys.stdin.isatty():
        with suppress(ValueError, KeyError, TypeError):
            folder = str(json.load(sys.stdin.buffer)["cwd"])
    text = brief(open_memory(), Caller("claude-code" if hook else "cli", project_of(folder)))
    if hook:
        output = {"hookEventName": "SessionStart", "additionalContext": text}
        click.echo(json.dumps({"hookSpecificOutput": output}))
    else:
        click.echo(json.dumps({"context": text}, ensure_ascii=False) if as_json else text)

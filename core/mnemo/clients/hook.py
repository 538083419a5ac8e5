"""The two hooks in an assistant's settings: one briefs a new session, one looks at each prompt.

Claude Code, Codex and Gemini CLI keep hooks in the same shape, under their own event names.
"""

import re
import shlex
import sys
from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import Any, NamedTuple

from mnemo.clients import jsonc
from mnemo.clients.entries import is_mnemo_program
from mnemo.clients.launcher import home_environment, lasting_program
from mnemo.clients.table import Client
from mnemo.home import Home

CLAUDE_MATCHER = "startup|resume|clear|compact"
CODEX_TOKENS = 6_000
"""Past its default of 2,500, which a briefing in Chinese exceeds, Codex moves text to a file."""

_OUR_ARGUMENTS = re.compile(r"(?:context|recall) --hook(?: --client [\w-]+)?$")
_POWERSHELL_START = re.compile(r"(?:\$env:MNEMO_HOME = '(?:[^']|'')*'; )?& '((?:[^']|'')*)' ")


class Kind(StrEnum):
    """Each is the command that it runs."""

    START = "context"
    PROMPT = "recall"


class Placed(NamedTuple):
    """One of Mnemo's hooks in a file."""

    event: str
    group: int
    place: int
    matcher: object
    fields: dict[str, Any]


def event_of(client: Client, kind: Kind) -> str:
    return "SessionStart" if kind is Kind.START else client.prompt_event


def arguments(client: Client, kind: Kind) -> list[str]:
    named = [] if client.name == "claude-code" else ["--client", client.name]
    return [kind.value, "--hook", *named]


def _in_powershell(text: str) -> str:
    return "'" + re.sub("['‘’‚‛]", r"\g<0>\g<0>", text) + "'"


def _start(client: Client, home: Home, words: list[str]) -> dict[str, Any]:
    """A hook has no `env`, so another data folder needs a shell line.

    On Windows, Codex and Gemini CLI use PowerShell. Claude Code may use that or Bash, so it gets
    `args` where it can.
    """
    program, environment = lasting_program(), home_environment(home)
    if sys.platform == "win32" and client.name != "claude-code":
        line = [f"$env:{name} = {_in_powershell(value)};" for name, value in environment.items()]
        return {"command": " ".join([*line, "&", _in_powershell(str(program)), *words])}
    if sys.platform == "win32" and not environment:
        return {"command": str(program), "args": words}
    line = [f"{name}={shlex.quote(value)}" for name, value in environment.items()]
    return {"command": " ".join([*line, shlex.quote(program.as_posix()), *words])}


def new_hook(client: Client, home: Home, kind: Kind) -> dict[str, Any]:
    seconds = 15 if kind is Kind.START else 5
    hook = {
        "type": "command",
        **_start(client, home, arguments(client, kind)),
        "timeout": seconds * 1000 if client.name == "gemini" else seconds,
    }
    if client.name == "codex" and kind is Kind.START:
        hook["additionalContextLimit"] = CODEX_TOKENS
    return hook


def _is_ours(hook: object) -> bool:
    match hook:
        case {"command": str(program), "args": list(words)}:
            line = " ".join(map(str, words))
            return is_mnemo_program(program) and bool(_OUR_ARGUMENTS.match(line))
        case {"command": str(line)} if ending := _OUR_ARGUMENTS.search(line):
            start = line[: ending.start()]
            if called := _POWERSHELL_START.fullmatch(start):
                return is_mnemo_program(called[1])
            words = [word for word in shlex.split(start) if not word.startswith("MNEMO_HOME=")]
            return len(words) == 1 and is_mnemo_program(words[0])
    return False


def _groups(text: str, event: str) -> list[Any]:
    match jsonc.parse(text):
        case {"hooks": dict(events)} if isinstance(events.get(event), list):
            return list(events[event])
    return []


def placed(client: Client, text: str, kind: Kind) -> Iterator[Placed]:
    event = event_of(client, kind)
    for number, group in enumerate(_groups(text, event)):
        if isinstance(group, dict) and isinstance(group.get("hooks"), list):
            for place, hook in enumerate(group["hooks"]):
                if _is_ours(hook):
                    yield Placed(event, number, place, group.get("matcher"), hook)


def has_hook(client: Client, kind: Kind, text: str) -> bool:
    return any(placed(client, text, kind))


def _add_hook(client: Client, text: str, kind: Kind, hook: dict[str, Any]) -> str:
    for old in placed(client, text, kind):
        if old.fields == hook:
            return text
        return jsonc.put(text, ["hooks", old.event, old.group, "hooks", old.place], hook)
    event = event_of(client, kind)
    matched = client.name == "claude-code" and kind is Kind.START
    group = {**({"matcher": CLAUDE_MATCHER} if matched else {}), "hooks": [hook]}
    return jsonc.put(text, ["hooks", event, len(_groups(text, event))], group)


def add_hooks(client: Client, home: Home, kinds: Iterable[Kind], text: str) -> str:
    for kind in kinds:
        text = _add_hook(client, text, kind, new_hook(client, home, kind))
    return text


def remove_hooks(client: Client, text: str, original: str) -> str:
    """Remove the hooks, and what held them if that is now empty and `original` lacked it."""
    if not (ours := [one for kind in Kind for one in placed(client, text, kind)]):
        return text
    before = jsonc.parse(original)
    for event, group, place, *_ in reversed(ours):
        alone = len(_groups(text, event)[group]["hooks"]) == 1
        text = jsonc.remove(text, ["hooks", event, group, *([] if alone else ["hooks", place])])
        if not _groups(text, event) and event not in before.get("hooks", {}):
            text = jsonc.remove(text, ["hooks", event])
    if not jsonc.parse(text)["hooks"] and "hooks" not in before:
        text = jsonc.remove(text, ["hooks"])
    return text

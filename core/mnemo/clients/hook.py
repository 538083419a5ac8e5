"""Claude Code's SessionStart hook, which hands each new session the briefing."""

import shlex
import sys
from typing import Any

from mnemo.clients import jsonc
from mnemo.clients.entries import is_mnemo_program
from mnemo.clients.launcher import home_environment, lasting_program
from mnemo.home import Home

ARGUMENTS = ["context", "--hook"]
EVENT = ("hooks", "SessionStart")
MATCHER = "startup|resume|clear|compact"
TIMEOUT_SECONDS = 15


def new_hook(home: Home) -> dict[str, Any]:
    """A hook has no `env`, so another data folder needs a shell line.

    Windows gets `args` where it can, since its shell may be Bash or PowerShell.
    """
    program, environment = lasting_program(), home_environment(home)
    if sys.platform == "win32" and not environment:
        start: dict[str, Any] = {"command": str(program), "args": ARGUMENTS}
    else:
        settings = [f"{name}={shlex.quote(value)}" for name, value in environment.items()]
        start = {"command": " ".join([*settings, shlex.quote(program.as_posix()), *ARGUMENTS])}
    return {"type": "command", **start, "timeout": TIMEOUT_SECONDS}


def _is_ours(hook: object) -> bool:
    match hook:
        case {"command": str(program), "args": list(arguments)}:
            return is_mnemo_program(program) and arguments == ARGUMENTS
        case {"command": str(line)} if line.endswith(" ".join(ARGUMENTS)):
            words = [word for word in shlex.split(line) if not word.startswith("MNEMO_HOME=")]
            return words[1:] == ARGUMENTS and is_mnemo_program(words[0])
    return False


def _groups(text: str) -> list[Any]:
    match jsonc.parse(text):
        case {"hooks": {"SessionStart": list(groups)}}:
            return groups
    return []


def _places(groups: list[Any]) -> list[tuple[int, int]]:
    return [
        (group_index, index)
        for group_index, group in enumerate(groups)
        if isinstance(group, dict) and isinstance(group.get("hooks"), list)
        for index, hook in enumerate(group["hooks"])
        if _is_ours(hook)
    ]


def has_hook(text: str) -> bool:
    return bool(_places(_groups(text)))


def add_hook(text: str, hook: dict[str, Any]) -> str:
    groups = _groups(text)
    for group, index in _places(groups):
        if groups[group]["hooks"][index] == hook:
            return text
        return jsonc.put(text, [*EVENT, group, "hooks", index], hook)
    return jsonc.put(text, [*EVENT, len(groups)], {"matcher": MATCHER, "hooks": [hook]})


def remove_hook(text: str, original: str) -> str:
    """Remove the hook, and what held it if that is now empty and `original` lacked it."""
    if not (places := _places(_groups(text))):
        return text
    for group, index in reversed(places):
        alone = len(_groups(text)[group]["hooks"]) == 1
        text = jsonc.remove(text, [*EVENT, group] if alone else [*EVENT, group, "hooks", index])
    before = jsonc.parse(original)
    if not _groups(text) and EVENT[1] not in before.get("hooks", {}):
        text = jsonc.remove(text, EVENT)
    if not jsonc.parse(text)["hooks"] and "hooks" not in before:
        text = jsonc.remove(text, EVENT[:1])
    return text

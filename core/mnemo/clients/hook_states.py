"""Which of Mnemo's hooks an assistant has, and whether it will run them."""

import hashlib
import json
import re
from contextlib import suppress
from enum import StrEnum

from mnemo.clients import hook, jsonc, plugin, toml
from mnemo.clients.changes import read_text
from mnemo.clients.hook import Kind, Placed
from mnemo.clients.table import Client, all_clients


class Obstacle(StrEnum):
    UNTRUSTED = "untrusted"
    """Codex skips a hook silently until the user has trusted it, which is left to them."""
    SWITCHED_OFF = "switched off"


def installed(client: Client) -> list[Kind]:
    with suppress(OSError, ValueError):
        text = read_text(client.hook_file) if client.hook_file else ""
        if client.uses_plugin:
            return list(Kind) if plugin.has_plugin(text) else []
        return [kind for kind in Kind if hook.has_hook(client, kind, text)]
    return []


def _codex_obstacle(client: Client, ours: list[Placed]) -> Obstacle | None:
    """Codex keeps, for each hook's place, a hash of the definition that the user approved."""
    settings = toml.parse(read_text(client.file))
    if settings.get("features", {}).get("hooks") is False:
        return Obstacle.SWITCHED_OFF
    assert client.hook_file
    states = settings.get("hooks", {}).get("state", {})
    files = (client.hook_file, client.hook_file.parent.resolve() / client.hook_file.name)
    for one in ours:
        event = re.sub(r"\B(?=[A-Z])", "_", one.event).lower()
        keys = [f"{file}:{event}:{one.group}:{one.place}" for file in files]
        state: dict[str, object] = next((states[key] for key in keys if key in states), {})
        definition = {"event_name": event, "hooks": [{"async": False} | one.fields]}
        definition |= {"matcher": str(one.matcher)} if one.matcher else {}
        text = json.dumps(definition, ensure_ascii=False, sort_keys=True, separators=(",", ":"))
        if state.get("enabled") is False:
            return Obstacle.SWITCHED_OFF
        if state.get("trusted_hash") != f"sha256:{hashlib.sha256(text.encode()).hexdigest()}":
            return Obstacle.UNTRUSTED
    return None


def obstacle(client: Client) -> Obstacle | None:
    """What, in the assistant's own settings, keeps it from running the hooks that it has."""
    if client.hook_file is None or client.uses_plugin:
        return None
    with suppress(OSError, ValueError, AttributeError, TypeError):  # Settings of any shape.
        text = read_text(client.hook_file)
        if not (ours := [one for kind in Kind for one in hook.placed(client, text, kind)]):
            return None
        if client.name == "codex":
            return _codex_obstacle(client, ours)
        match jsonc.parse(text):
            case {"disableAllHooks": True} | {"hooksConfig": {"enabled": False}}:
                return Obstacle.SWITCHED_OFF
            case {"hooksConfig": {"disabled": list(commands)}}:
                if any(one.fields["command"] in commands for one in ours):
                    return Obstacle.SWITCHED_OFF
    return None


def briefed_by_hook(caller: str) -> bool:
    """Whether the assistant that goes by this name gets the briefing from a hook."""
    return any(
        client.goes_by(caller) and Kind.START in installed(client) and not obstacle(client)
        for client in all_clients()
    )

"""The prompt hook. It runs before every prompt, so it is as light as the bridge, and whatever goes
wrong it prints nothing and exits 0: any other outcome would disturb or block the user's prompt."""

import json
import os
import sys
import threading
import time
from collections.abc import Mapping
from contextlib import closing, suppress
from typing import Any, NoReturn

from mnemo.discovery import Address, running_endpoint
from mnemo.home import Home
from mnemo.project import client_folder, path_text
from mnemo.server.headers import RECALL_PATH
from mnemo.server.link import JSON_HEADERS, AppLink

PATIENCE_S = 1.4
"""With the program's start on a busy computer, that stays within two seconds."""
LONGEST_PROMPT = 200_000
DEFAULT_CLIENT = "claude-code"


def answer(event: str, text: str) -> bytes:
    output = {"hookEventName": event, "additionalContext": text}
    return json.dumps({"hookSpecificOutput": output}).encode() + b"\n"


def read_event() -> Mapping[str, Any]:
    """The fields that are text."""
    with suppress(ValueError, AttributeError, RecursionError):
        event = json.loads(sys.stdin.buffer.read())
        return {name: value for name, value in event.items() if isinstance(value, str)}
    return {}


def folder_of(event: Mapping[str, Any]) -> str:
    return path_text(event.get("cwd") or client_folder())


def conversation_of(event: Mapping[str, Any]) -> str:
    return path_text(event.get("session_id") or event.get("conversation_id", ""))[:200]


def is_resumed(event: Mapping[str, Any], client: str) -> bool:
    """With all that it was sent. Gemini CLI drops a hook's briefing from what it resumes."""
    return event.get("source") == "resume" and client != "gemini"


def ask_app(
    path: str, event: Mapping[str, Any], client: str, wait_s: float, **more: object
) -> str | None:
    """The text for this conversation; None without an app that answers."""
    if not (app := running_endpoint(Home.from_environment())):
        return None
    asked = {"client": client, "folder": folder_of(event), "conversation": conversation_of(event)}
    route = Address(app.url.rpartition("/")[0] + path, app.token)
    with closing(AppLink(wait_s)) as link, suppress(ValueError, KeyError):
        reply = link.ask(route, json.dumps(asked | more).encode(), JSON_HEADERS)
        return str(json.loads(reply or b"")["text"])
    return None


def _recall(client: str, deadline: float, printed: list[bytes]) -> None:
    with suppress(Exception):
        event = read_event()
        if not 0 < len(prompt := event.get("prompt", "")) <= LONGEST_PROMPT:
            return
        if text := ask_app(
            RECALL_PATH, event, client, PATIENCE_S, prompt=prompt, deadline=deadline
        ):
            printed.append(answer(event.get("hook_event_name", "UserPromptSubmit"), text))


def main(client: str = DEFAULT_CLIENT) -> NoReturn:
    printed: list[bytes] = []
    arguments = (client, time.time() + PATIENCE_S - 0.1, printed)
    worker = threading.Thread(target=_recall, args=arguments, daemon=True)
    worker.start()
    worker.join(PATIENCE_S)
    with suppress(Exception):
        sys.stdout.buffer.write(b"".join(printed))
        sys.stdout.buffer.flush()
    os._exit(0)  # The worker may be stuck reading, which would hold up an orderly exit.

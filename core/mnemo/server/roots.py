"""The folder that a bridge's client works in. Some start it in no project, and offer MCP roots."""

import os
import threading
from contextlib import suppress
from itertools import filterfalse
from typing import Any
from urllib.parse import unquote_to_bytes, urlsplit

from mnemo.project import client_folder, is_no_project, path_text

LIST = {"method": "roots/list"}
KEY = "mnemo-roots"
"""The id of our request, or its key among a result's input requests."""
OCCASIONS = ("notifications/initialized", "notifications/roots/list_changed")
ANSWER_WAIT_S = 3.0


def _path(uri: str) -> str:
    parts = urlsplit(uri)
    if parts.scheme != "file":
        return ""
    path = path_text(os.fsdecode(unquote_to_bytes(parts.path)))
    if parts.netloc not in ("", "localhost"):
        return f"//{parts.netloc}{path}" if os.name == "nt" else ""
    return path[1:] if os.name == "nt" and path[2:3] == ":" else path


class Roots:
    def __init__(self) -> None:
        self._started_in = self._folder = client_folder()
        self._answered = threading.Event()
        self._answered.set()
        self._asked = 0
        self.unknown = True

    def worth_asking(self, capabilities: object) -> bool:
        offered = isinstance(capabilities, dict) and "roots" in capabilities
        return offered and is_no_project(self._started_in)

    def request(self) -> dict[str, Any]:
        """Until it is answered, `folder` waits."""
        self._answered.clear()
        self._asked += 1
        return {"jsonrpc": "2.0", "id": f"{KEY}-{self._asked}"} | LIST

    def input_required(self) -> dict[str, Any]:
        """A call's result that asks. Calls made meanwhile ask too; `take` ends that."""
        return {"resultType": "input_required", "inputRequests": {KEY: LIST}, "requestState": KEY}

    def take_response(self, response: dict[str, Any]) -> None:
        if response.get("id") == f"{KEY}-{self._asked}":
            self.take(response.get("result"))

    def take(self, result: Any) -> None:
        """The first root that is a project counts."""
        self._folder, self.unknown = self._started_in, False
        with suppress(LookupError, TypeError, ValueError, AttributeError):
            paths = filter(None, (_path(root["uri"]) for root in result["roots"]))
            self._folder = next(filterfalse(is_no_project, paths), self._started_in)
        self._answered.set()

    def folder(self) -> str:
        if not self._answered.wait(ANSWER_WAIT_S):
            self._answered.set()  # A late answer still counts.
        return self._folder

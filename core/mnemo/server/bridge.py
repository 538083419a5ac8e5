"""`mnemo stdio`: MCP on standard input and output, forwarded to the running app.

Every open assistant keeps one of these alive, so it imports little, and only from the standard
library. The server keeps no state; what MCP ties to a connection is kept here: the version and the
client's name, its roots, and the requests that it may cancel.
"""

import binascii
import json
import os
import sys
import threading
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from queue import SimpleQueue
from typing import Any, BinaryIO
from urllib.parse import quote

from mnemo.environment import debugging, limit_threads
from mnemo.home import Home
from mnemo.server import headers, roots
from mnemo.server.link import JSON_HEADERS
from mnemo.server.upstream import Upstream

Json = dict[str, Any]
Work = Callable[[], Json | list[Json] | None]
WORKERS = 8
PARSE_ERROR, INVALID_REQUEST, INTERNAL_ERROR = -32700, -32600, -32603


def _error(code: int, message: str) -> Json:
    return {"jsonrpc": "2.0", "id": None, "error": {"code": code, "message": message}}


def _part(parent: Json, name: str) -> Json:
    found = parent.get(name)
    return found if isinstance(found, dict) else {}


def _header_value(value: object) -> str:
    """MCP's own spelling of a value that a header cannot hold."""
    text = str(value)
    if text.isascii() and text.isprintable() and text == text.strip():
        return text
    encoded = binascii.b2a_base64(text.encode(errors="replace"), newline=False)
    return f"=?base64?{encoded.decode()}?="


class Bridge:
    def __init__(self, home: Home, output: BinaryIO) -> None:
        self._output = output
        self._writing = threading.Lock()
        self._upstream = Upstream(home)
        self._headers = JSON_HEADERS | ({headers.DEBUG: "1"} if debugging() else {})
        self._roots = roots.Roots()
        self._wants_roots = False
        self._cancelled: dict[str, bool] = {}
        """For each request that may still be, by the `repr` of its id."""
        self._work: SimpleQueue[Work | None] = SimpleQueue()

    def run(self, lines: BinaryIO) -> None:
        workers = [threading.Thread(target=self._serve, daemon=True) for _ in range(WORKERS)]
        for worker in workers:
            worker.start()
        for line in lines:
            if line.strip() and (work := self._read(line)):
                self._work.put(work)
        for _ in workers:
            self._work.put(None)
        for worker in workers:
            worker.join()
        self._upstream.close()

    def _serve(self) -> None:
        while work := self._work.get():
            if reply := work():
                self._send(reply)

    def _read(self, line: bytes) -> Work | None:
        """On the reading thread, so that a notification acts after all that came before it."""
        try:
            message = json.loads(line.decode().removeprefix("\ufeff"))
        except (ValueError, RecursionError):
            return partial(_error, PARSE_ERROR, "A line is not JSON in UTF-8")
        batches = self._headers.get(headers.VERSION) == headers.BATCH_VERSION
        if batches and message and isinstance(message, list):
            parts = list(filter(None, map(self._accept, message)))
            return lambda: list(filter(None, (part() for part in parts)))
        return self._accept(message)

    def _accept(self, message: object) -> Callable[[], Json | None] | None:
        if not isinstance(message, dict):
            return partial(_error, INVALID_REQUEST, "A message must be a JSON object")
        params = _part(message, "params")
        if "method" not in message:
            self._roots.take_response(message)
        elif "id" in message:
            if message["method"] == "initialize":
                self._wants_roots = self._roots.worth_asking(params.get("capabilities"))
            else:
                self._cancelled[repr(message["id"])] = False
            return partial(self._reply, message)
        elif message["method"] == "notifications/cancelled":
            if (key := repr(params.get("requestId"))) in self._cancelled:
                self._cancelled[key] = True
        elif self._wants_roots and message["method"] in roots.OCCASIONS:
            self._send(self._roots.request())
        return None

    def _reply(self, request: Json) -> Json | None:
        """A cancelled request gets none. If it has reached the store, it is carried out whole."""
        key = repr(request["id"])
        try:
            reply = {} if self._cancelled.get(key) else self._answer(request)
        except Exception as error:
            reply = _error(INTERNAL_ERROR, f"Mnemo could not answer: {error}")
        if self._cancelled.pop(key, False):
            return None
        return reply | {"jsonrpc": "2.0", "id": request["id"]}

    def _answer(self, request: Json) -> Json:
        method, params = request["method"], _part(request, "params")
        if method == "tools/call":
            shook_hands = headers.META_VERSION not in _part(params, "_meta")
            return self._call_in_new_form(request) if shook_hands else self._call(request)
        reply = self._forward(request)
        if method == "initialize" and "result" in reply:
            self._headers = self._headers | {
                headers.VERSION: reply["result"]["protocolVersion"],
                headers.CLIENT: quote(params["clientInfo"]["name"][:100], errors="replace"),
            }
        return reply

    def _call(self, request: Json) -> Json:
        """With no handshake a server may send no request: the reply to a call asks for roots."""
        params = request["params"]
        if params.get("requestState") == roots.KEY:
            del params["requestState"]
            self._roots.take(_part(params, "inputResponses").get(roots.KEY))
        capabilities = params["_meta"].get(headers.META_CAPABILITIES)
        if self._roots.unknown and self._roots.worth_asking(capabilities):
            return {"result": self._roots.input_required()}
        return self._forward(request)

    def _call_in_new_form(self, request: Json) -> Json:
        """The SDK builds a session for each call of an older form, which doubles its time."""
        meta = {headers.META_VERSION: headers.NO_HANDSHAKE_VERSION, headers.META_CAPABILITIES: {}}
        reply = self._forward(request | {"params": _part(request, "params") | {"_meta": meta}})
        for newer in ("resultType", "_meta"):
            _part(reply, "result").pop(newer, None)
        return reply

    def _forward(self, request: Json) -> Json:
        params = _part(request, "params")
        sent = self._headers | {
            headers.REQUEST: os.urandom(16).hex(),
            headers.FOLDER: quote(self._roots.folder(), errors="replace"),
        }
        if version := _part(params, "_meta").get(headers.META_VERSION):
            named = {headers.VERSION: version, "mcp-method": request["method"]}
            if name := params.get("name") or params.get("uri"):
                named["mcp-name"] = name
            sent |= {header: _header_value(value) for header, value in named.items()}
        reply: Json = json.loads(self._upstream.ask(json.dumps(request).encode(), sent))
        trace = _part(_part(reply, "result"), "_meta").pop(headers.TRACE, None)
        if trace and debugging():
            print(trace, file=sys.stderr, flush=True)
        return reply

    def _send(self, message: Json | list[Json]) -> None:
        text = json.dumps(message, ensure_ascii=False)
        with self._writing, suppress(OSError):  # The client may have gone.
            self._output.write(text.encode(errors="backslashreplace") + b"\n")
            self._output.flush()


def main() -> None:
    limit_threads()
    with suppress(KeyboardInterrupt):
        Bridge(Home.from_environment(), sys.stdout.buffer).run(sys.stdin.buffer)

"""`mnemo stdio`: MCP on standard input and output, forwarded to the running app.

Every open assistant keeps one of these alive, so it imports the standard library alone. Only when
no app is running does it load the server and answer from the same database itself.
"""

import base64
import http.client
import json
import os
import sys
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from typing import TYPE_CHECKING, Any, BinaryIO
from urllib.parse import quote, urlsplit

from mnemo.discovery import Address, running_endpoint
from mnemo.environment import debugging, limit_threads
from mnemo.home import Home
from mnemo.project import client_folder
from mnemo.server import headers

if TYPE_CHECKING:
    from mnemo.server.embedded import Embedded

Json = dict[str, Any]
APP_WAIT_S = 120
JSON_HEADERS = {"content-type": "application/json", "accept": "application/json, text/event-stream"}
PARSE_ERROR, INVALID_REQUEST, INTERNAL_ERROR = -32700, -32600, -32603


def _error(code: int, message: str) -> Json:
    return {"error": {"code": code, "message": message}}


def _encoded(text: object) -> str:
    return quote(str(text), errors="replace")


def _header_value(value: object) -> str:
    """MCP's own spelling of a value that a header cannot hold."""
    text = str(value)
    if text.isascii() and text.isprintable() and text == text.strip():
        return text
    return f"=?base64?{base64.b64encode(text.encode(errors='replace')).decode()}?="


class AppLink(threading.local):
    """Each thread's connection to the app, kept open between calls."""

    def __init__(self, wait_s: float = APP_WAIT_S) -> None:
        self._wait_s = wait_s
        self._open: dict[Address, http.client.HTTPConnection] = {}

    def ask(self, app: Address, body: bytes, sent: dict[str, str]) -> bytes | None:
        """None when the app has gone, or is going."""
        kept = self._open.pop(app, None)
        with suppress(OSError, ValueError, http.client.HTTPException), ExitStack() as closer:
            url = urlsplit(app.url)
            connection = kept or http.client.HTTPConnection(url.netloc, timeout=self._wait_s)
            closer.callback(connection.close)
            connection.request(
                "POST", url.path, body, sent | {"authorization": f"Bearer {app.token}"}
            )
            response = connection.getresponse()
            if response.status != 401 and response.status < 500:
                reply, self._open = response.read(), {app: connection}
                closer.pop_all()
                return reply
        return self.ask(app, body, sent) if kept else None  # The app closes idle connections.


class Bridge:
    def __init__(self, home: Home, output: BinaryIO) -> None:
        self._home = home
        self._output = output
        self._writing = threading.Lock()
        self._headers = JSON_HEADERS | {headers.FOLDER: _encoded(client_folder())}
        if debugging():
            self._headers[headers.DEBUG] = "1"
        self._link = AppLink()
        self._switching = threading.Lock()
        self._embedded: Embedded | None = None
        self._embedded_calls = 0

    def run(self, lines: BinaryIO) -> None:
        with ThreadPoolExecutor(8) as pool:
            for line in lines:
                if line.strip():
                    pool.submit(self._handle, line)
        self._retire_embedded()

    def _handle(self, line: bytes) -> None:
        try:
            message = json.loads(line.decode("utf-8-sig"))
        except (ValueError, RecursionError):
            return self._send(None, _error(PARSE_ERROR, "A line is not JSON in UTF-8"))
        if not isinstance(message, dict):
            return self._send(None, _error(INVALID_REQUEST, "A message must be a JSON object"))
        if "id" not in message or "method" not in message:
            return None  # The server keeps no state that a notification could change.
        try:
            reply = self._answer(message)
        except Exception as error:
            reply = _error(INTERNAL_ERROR, f"Mnemo could not answer: {error}")
        return self._send(message["id"], reply)

    def _answer(self, message: Json) -> Json:
        params = message["params"] if isinstance(message.get("params"), dict) else {}
        body = json.dumps(message).encode()
        reply: Json = json.loads(self._post(body, self._headers_for(message["method"], params)))
        result = reply.get("result", {})
        if message["method"] == "initialize" and result:
            self._headers = self._headers | {
                "mcp-protocol-version": result["protocolVersion"],
                headers.CLIENT: _encoded(params["clientInfo"]["name"][:100]),
            }
        if (trace := result.get("_meta", {}).pop(headers.TRACE, None)) and debugging():
            print(trace, file=sys.stderr, flush=True)
        return reply

    def _headers_for(self, method: object, params: Json) -> dict[str, str]:
        sent = self._headers | {headers.REQUEST: os.urandom(16).hex()}
        meta = params.get("_meta")
        if isinstance(meta, dict) and headers.META_VERSION in meta:  # The form with no handshake.
            named = {"mcp-protocol-version": meta[headers.META_VERSION], "mcp-method": method}
            if name := params.get("name") or params.get("uri"):
                named["mcp-name"] = name
            sent |= {header: _header_value(value) for header, value in named.items()}
        return sent

    def _post(self, body: bytes, sent: dict[str, str]) -> bytes:
        app = running_endpoint(self._home)
        if app and (reply := self._link.ask(app, body, sent)) is not None:
            if self._embedded:
                threading.Thread(target=self._retire_embedded).start()
            return reply
        with self._switching:
            from mnemo.server.embedded import Embedded

            embedded = self._embedded = self._embedded or Embedded(self._home)
            self._embedded_calls += 1
        try:
            return embedded.post(body, sent)
        finally:
            with self._switching:
                self._embedded_calls -= 1

    def _retire_embedded(self) -> None:
        with self._switching:
            if self._embedded and not self._embedded_calls:
                self._embedded.close()
                self._embedded = None

    def _send(self, request_id: object, reply: Json) -> None:
        text = json.dumps(reply | {"jsonrpc": "2.0", "id": request_id}, ensure_ascii=False)
        with self._writing, suppress(OSError):  # The client may have gone.
            self._output.write(text.encode(errors="backslashreplace") + b"\n")
            self._output.flush()


def _take_input() -> BinaryIO:
    """Standard input, moved to a descriptor of our own.

    On Windows, numpy's DLL looks at descriptor 0 as it loads, and would wait for our read to end.
    """
    lines = os.fdopen(os.dup(0), "rb")
    nothing = os.open(os.devnull, os.O_RDONLY)
    os.dup2(nothing, 0)
    os.close(nothing)
    return lines


def main() -> None:
    limit_threads()
    with suppress(KeyboardInterrupt), _take_input() as lines:
        Bridge(Home.from_environment(), sys.stdout.buffer).run(lines)

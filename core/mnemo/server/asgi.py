"""Calling the server's ASGI app with no socket, and the JSON-RPC batches that the SDK lacks."""

import json
from contextlib import suppress

import anyio
from starlette.requests import Request
from starlette.responses import Response
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from mnemo.server import headers
from mnemo.server.protocol import LARGEST_REQUEST

_OF_THE_WHOLE = (b"content-length", headers.REQUEST.encode())


def _giving(body: bytes) -> Receive:
    waiting: list[Message] = [{"type": "http.request", "body": body}]

    async def receive() -> Message:
        if not waiting:
            await anyio.sleep_forever()
        return waiting.pop()

    return receive


async def call(app: ASGIApp, scope: Scope, body: bytes) -> tuple[int, bytes]:
    """The status and body of the response."""
    sent: list[Message] = []

    async def send(message: Message) -> None:
        sent.append(message)

    await app(scope, _giving(body), send)
    return sent[0]["status"], b"".join(message.get("body", b"") for message in sent)


def _batch(body: bytes) -> list[object]:
    with suppress(ValueError, RecursionError):
        if len(body) <= LARGEST_REQUEST and body.lstrip().startswith(b"["):
            return list(json.loads(body))
    return []


async def _answer_batch(app: ASGIApp, scope: Scope, batch: list[object]) -> Response:
    kept = [header for header in scope["headers"] if header[0] not in _OF_THE_WHOLE]
    replies = []
    for message in batch:
        status, reply = await call(app, {**scope, "headers": kept}, json.dumps(message).encode())
        if status > 400 or (reply and not reply.startswith(b"{")):  # The sender is refused.
            return Response(reply, status)
        replies += [reply] if reply else []
    if not replies:
        return Response(status_code=202)
    return Response(b"[%s]" % b",".join(replies), media_type="application/json")


def with_batches(app: ASGIApp) -> ASGIApp:
    """Clients of the version that has batches name it in a header, or name none."""

    async def serve(scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await app(scope, receive, send)
        request = Request(scope, receive)
        if request.headers.get(headers.VERSION, headers.BATCH_VERSION) != headers.BATCH_VERSION:
            return await app(scope, receive, send)
        body = b""
        async for part in request.stream():
            if len(body := body + part) > LARGEST_REQUEST:
                break
        if batch := _batch(body):
            return await (await _answer_batch(app, scope, batch))(scope, receive, send)
        return await app(scope, _giving(body), send)

    return serve

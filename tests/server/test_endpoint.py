import json
import os
import socket
from contextlib import asynccontextmanager

import anyio
import httpx2
import mcp
import pytest
from mcp.client.streamable_http import streamable_http_client

from mnemo.discovery import AlreadyRunningError, running_endpoint
from mnemo.memory import Memory
from mnemo.server.link import JSON_HEADERS
from mnemo.server.service import Service
from mnemo.settings import Settings, save_settings
from tests.processes import MNEMO, SCRIPTS, wait_until

ADD = {
    "jsonrpc": "2.0",
    "id": 1,
    "method": "tools/call",
    "params": {"name": "fact_store", "arguments": {"action": "add", "content": "Likes tea"}},
}


@pytest.fixture
def start(home):
    services = []

    def start_service(port=0):
        home.create()
        if port is not None:
            save_settings(home, Settings(port=port))
        services.append(Service(home, lambda: None))
        services[-1].start()
        return services[-1]

    yield start_service
    for service in services:
        service.stop()


def post(address, body=ADD, **headers):
    sent = JSON_HEADERS | {"authorization": f"Bearer {address.token}"} | headers
    return httpx2.post(address.url, json=body, headers=sent, trust_env=False)


@asynccontextmanager
async def sdk_client(transport, mode, home):
    if transport == "http":
        address = running_endpoint(home)
        headers = {"Authorization": f"Bearer {address.token}"}
        async with httpx2.AsyncClient(headers=headers, trust_env=False) as http:
            streams = streamable_http_client(address.url, http_client=http)
            async with mcp.Client(streams, mode=mode) as client:
                yield client
        return
    program, *rest = [MNEMO, "stdio"] if transport == "bridge" else [str(SCRIPTS / "mnemo-server")]
    command = mcp.StdioServerParameters(command=program, args=rest, env=dict(os.environ))
    async with mcp.Client(mcp.stdio_client(command), mode=mode) as client:
        yield client


@pytest.mark.parametrize("mode", ["legacy", "auto"])
@pytest.mark.parametrize("transport", ["http", "bridge", "no app"])
def test_the_sdk_client_adds_finds_and_rates_a_fact(start, home, transport, mode, monkeypatch):
    # After 10 s, which a slow machine takes to start a server, the SDK tries the older handshake.
    monkeypatch.setattr("mcp.client.session.DISCOVER_TIMEOUT_SECONDS", 60)
    with Memory() as memory:
        memory.add("Goes by Kestrel", category="identity")
    if transport != "no app":
        start()

    async def converse():
        async with sdk_client(transport, mode, home) as client:

            async def call(tool, **arguments):
                result = await client.call_tool(tool, arguments)
                return json.loads(result.content[0].text), result.is_error

            assert (client.protocol_version == "2026-07-28") == (mode == "auto")
            assert "SEARCH" in client.instructions and "Kestrel" in client.instructions
            tools = (await client.list_tools()).tools
            assert [tool.name for tool in tools] == ["fact_store", "fact_feedback", "fact_search"]
            added, _ = await call("fact_store", action="add", content="部署用 Argo")
            found, _ = await call("fact_store", action="search", query="部署")
            assert found["results"][0]["factId"] == added["fact_id"]
            rated, _ = await call("fact_feedback", action="helpful", fact_id=added["fact_id"])
            assert rated["helpfulCount"] == 1
            assert await call("fact_store", action="x") == ({"error": "Unknown action: x"}, True)
            with pytest.raises(mcp.MCPError, match="Unknown tool: nothing") as unknown:
                await call("nothing", action="add")
            assert unknown.value.code == -32602
            assert len((await client.list_resources()).resources) == 5
            identity = (await client.read_resource("mnemo://global/identity")).contents[0].text
            assert "Kestrel" in identity and "Argo" not in identity

    anyio.run(converse)


@pytest.mark.parametrize(
    ("headers", "status"),
    [
        ({"authorization": ""}, 401),
        ({"authorization": "Bearer wrong"}, 401),
        ({"origin": "https://example.com"}, 403),
        ({"origin": "null"}, 403),
        ({"host": "example.com"}, 421),
    ],
)
def test_strangers_are_refused_and_write_nothing(start, headers, status):
    service = start()
    response = post(service.address, **headers)
    assert response.status_code == status
    assert "access-control-allow-origin" not in response.headers
    assert service.status().facts == 0


def test_a_batch_is_answered_under_the_one_version_that_has_them(start):
    service = start()
    notice = {"jsonrpc": "2.0", "method": "notifications/initialized"}
    batch = [ADD, notice, {"jsonrpc": "2.0", "id": "p", "method": "ping"}, 7]
    assert post(service.address, batch, origin="https://example.com").status_code == 403
    assert post(service.address, batch, **{"mcp-protocol-version": "2025-06-18"}).status_code == 400
    assert service.status().facts == 0
    added, pong, refused = post(service.address, batch).json()
    assert (added["id"], pong["id"], pong["result"], refused["id"]) == (1, "p", {}, None)
    assert service.status().facts == 1
    assert post(service.address, [notice]).status_code == 202
    assert post(service.address, []).status_code == 400


def test_the_token_survives_a_restart_until_it_is_reset(start, home):
    first = start()
    token = first.address.token
    first.stop()
    assert running_endpoint(home) is None
    second = start()
    old = second.address
    assert old.token == token
    second.reset_token()
    assert post(old).status_code == 401
    assert post(running_endpoint(home)).status_code == 200


def test_a_taken_port_means_another_port_a_new_token_and_a_notice(start, home):
    first = start()
    token = first.address.token
    first.stop()
    with socket.create_server(("127.0.0.1", 0)) as squatter:
        port = squatter.getsockname()[1]
        service = start(port)
    assert f":{port}/" not in service.address.url
    assert service.address.token != token
    assert str(port) in service.status().notices["port"]
    assert post(running_endpoint(home)).status_code == 200


def test_one_app_runs_per_data_folder(start):
    start()
    with pytest.raises(AlreadyRunningError):
        start()


def test_a_published_endpoint_counts_only_while_the_lock_is_held(home):
    home.create()
    home.endpoint.write_text('{"url": "http://127.0.0.1:9/mcp", "token": "stale"}')
    assert running_endpoint(home) is None


@pytest.mark.skipif(os.name != "posix", reason="POSIX permissions")
def test_the_data_is_its_owners_alone(start, home):
    home.path.mkdir(0o755)
    start()
    assert home.path.stat().st_mode & 0o777 == 0o700
    assert {path.stat().st_mode & 0o777 for path in (home.endpoint, home.token, home.database)} == {
        0o600
    }


def test_the_scheduler_runs_what_is_due_soon_after_the_start(memory, start, home):
    memory.add("Likes tea")
    service = start()
    assert wait_until(lambda: service.status().schedule.last_run)
    assert len(list(home.backups.glob("*-daily.db"))) == 1

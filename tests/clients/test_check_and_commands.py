import json
import sys
import threading
from http.server import BaseHTTPRequestHandler, HTTPServer

import pytest
from click.testing import CliRunner

from mnemo import clients
from mnemo.cli import assistants
from mnemo.clients import Options, client_named
from mnemo.errors import MnemoError


def register(write, entry):
    client = client_named("cursor")
    write(client.file, json.dumps({"mcpServers": {"mnemo": entry}}))
    return client


@pytest.mark.parametrize(
    ("script", "cause"),
    [
        ("raise SystemExit('The disk is full')", "The disk is full"),
        ("input()", "ended without an answer"),
        ("print(input()[:9])", "not MCP"),
        ("print(7); input()", "not MCP"),
        ("""input(); print('{"id": 1, "error": {"message": "Paused"}}')""", "Paused"),
    ],
)
def test_a_failed_check_names_the_cause(script, cause, write):
    client = register(write, {"command": sys.executable, "args": ["-c", script, "mnemo", "stdio"]})
    with pytest.raises(MnemoError, match=cause):
        clients.check(client)


def test_a_silent_program_is_given_up(write):
    args = ["-c", "import time; time.sleep(600)", "mnemo", "stdio"]
    with pytest.raises(MnemoError, match="no answer in"):
        clients.check(register(write, {"command": sys.executable, "args": args}), timeout=0.2)


def test_a_missing_program_is_named(write, tmp_path):
    client = register(write, {"command": str(tmp_path / "gone/mnemo"), "args": ["stdio"]})
    with pytest.raises(MnemoError, match="gone"):
        clients.check(client)


class Endpoint(BaseHTTPRequestHandler):
    def do_POST(self):
        self.rfile.read(int(self.headers["Content-Length"]))
        self.send_response(200 if self.headers["Authorization"] == "Bearer right" else 401)
        self.end_headers()
        self.wfile.write(b'{"result":{"tools":[{"name":"fact_store"},{"name":"fact_feedback"}]}}')


def test_the_http_check_uses_the_registered_token(write):
    def check(token):
        url = f"http://127.0.0.1:{server.server_port}/mcp"
        entry = {"url": url, "headers": {"Authorization": f"Bearer {token}"}}
        return clients.check(register(write, entry))

    with HTTPServer(("127.0.0.1", 0), Endpoint) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        assert check("right") == ["fact_store", "fact_feedback"]
        with pytest.raises(MnemoError, match="token is refused"):
            check("wrong")
        server.shutdown()
    with pytest.raises(MnemoError, match="not running"):
        check("right")


def run(command, *args, **options):
    return CliRunner().invoke(command, args, catch_exceptions=False, **options)


@pytest.fixture
def answering(monkeypatch):
    monkeypatch.setattr(clients, "check", lambda _: ["fact_store", "fact_feedback"])


def test_print_changes_nothing(user_home):
    printed = run(assistants.connect, "vscode", "--print").stdout
    assert json.loads(printed)["servers"]["mnemo"]["args"] == ["stdio"]
    assert list(user_home.iterdir()) == []


def test_without_a_name_or_a_terminal_assistants_are_only_listed(user_home):
    (user_home / ".cursor").mkdir()
    listed = {row["name"]: row for row in json.loads(run(assistants.connect).stdout)}
    assert (listed["cursor"]["found"], listed["cursor"]["state"]) == (True, "not connected")
    assert not listed["zed"]["found"]
    assert not client_named("cursor").file.exists()


def test_on_a_terminal_each_found_assistant_is_offered(user_home, answering, monkeypatch):
    monkeypatch.setenv("PATH", "")
    monkeypatch.setattr("click.testing._NamedTextIOWrapper.isatty", lambda _: True)
    for folder in (".codex", ".cursor"):
        (user_home / folder).mkdir()
    output = run(assistants.connect, "--rules", input="n\ny\n").stdout
    assert "+[mcp_servers.mnemo]" in output
    assert [client.name for client in clients.all_clients() if client.file.exists()] == ["cursor"]


def test_an_unknown_name_lists_the_known_ones():
    with pytest.raises(MnemoError, match=r"Unknown assistant: emacs.*claude-code"):
        run(assistants.connect, "emacs")


@pytest.mark.parametrize("args", [[], ["zed", "--all"]])
def test_disconnect_needs_a_name_or_all(args):
    assert run(assistants.disconnect, *args).exit_code == 2


def test_disconnecting_all_takes_only_ours_and_goes_past_a_broken_file(home, write):
    by_hand = register(write, {"command": "uv", "args": ["run", "mnemo", "stdio"]})
    write(client_named("claude-code").file, '{"mcpServers": ')
    clients.connect(client_named("gemini"), home, Options(rules=True))
    with pytest.raises(MnemoError, match=r"\.claude\.json"):
        run(assistants.disconnect, "--all")
    assert not client_named("gemini").file.parent.exists()
    assert "mnemo" in by_hand.file.read_text()
    assert json.loads(run(assistants.disconnect, "cursor").stdout)["changed"] == [str(by_hand.file)]


def test_connect_starts_the_real_bridge_as_registered(tmp_path, monkeypatch):
    monkeypatch.setenv("MNEMO_HOME", str(tmp_path / "我的 memory"))
    result = json.loads(run(assistants.connect, "opencode").stdout)
    assert result["state"] == "connected"
    assert result["tools"] == ["fact_store", "fact_feedback", "fact_search"]
    assert result["changed"] == [str(client_named("opencode").file)]

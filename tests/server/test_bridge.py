import http.server
import os
import sqlite3
import subprocess
import sys
import threading
from contextlib import closing

import httpx2
import pytest

from mnemo.discovery import Address, hold_app_lock
from mnemo.server.embedded import Embedded
from mnemo.settings import Settings, save_settings
from tests.processes import MNEMO, Stdio, serving, wait_until
from tests.support import write_npm_store


@pytest.fixture(autouse=True)
def any_port(home):
    home.create()
    save_settings(home, Settings(port=0))


def test_with_the_app_running_the_bridge_loads_nothing_heavy(tmp_path):
    report = "sys.stderr.write(' '.join(sys.modules))"
    code = f"import sys; from mnemo_desktop.main import main; main(); {report}"
    with serving(), (tmp_path / "modules").open("w+b") as errors:
        with Stdio([sys.executable, "-c", code, "stdio"], stderr=errors) as client:
            assert client.search("tea") == []
        errors.seek(0)
        loaded = set(errors.read().decode().split())
    assert "mnemo.server.bridge" in loaded
    assert not loaded & {"mcp", "PySide6", "numpy", "onnxruntime", "pydantic", "click", "sqlite3"}


def test_a_conversation_outlives_the_app_and_returns_to_it():
    def answered_by_app():
        before = client.call("stats")["totalQueries"]
        client.search("tea")
        return client.call("stats")["totalQueries"] > before  # Only this app counts.

    with serving(MNEMO_DEBUG="1") as app, Stdio() as client:
        client.add("Likes tea")
        assert answered_by_app()
        app.kill()
        app.wait()
        client.add("Owns a kayak")
        assert not answered_by_app()
        with serving(MNEMO_DEBUG="1"):
            assert answered_by_app()
            assert client.contents() == {"Likes tea", "Owns a kayak"}
        assert client.call("history", fact_id=1)["history"][-1]["client"] == "bare-client"


def test_a_write_whose_answer_was_lost_is_applied_once(home, memory):
    memory.add("Likes tea")
    dying_app = Embedded(home)

    class ApplyAndHangUp(http.server.BaseHTTPRequestHandler):
        def do_POST(self):
            body = self.rfile.read(int(self.headers["content-length"]))
            dying_app.post(body, httpx2.Headers(self.headers.items()))

    lock = hold_app_lock(home)
    with http.server.HTTPServer(("127.0.0.1", 0), ApplyAndHangUp) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        home.endpoint.write_bytes(
            Address(f"http://127.0.0.1:{server.server_port}/mcp", "t").to_json()
        )
        with Stdio() as client:
            assert client.rate(1, "helpful")["helpfulCount"] == 1
        server.shutdown()
    os.close(lock)
    dying_app.close()
    assert memory.get(1).helpful == 1


def test_text_is_exact_under_a_code_page_and_bad_lines_are_survived():
    text = "发布前先跑测试 → ✅"
    with Stdio(PYTHONIOENCODING="cp936") as client:
        assert client.get(client.add(text))["content"] == text
        for line, code in ((b"\xff\xfe{", -32700), (b"[1]", -32600)):
            client.send_line(line)
            assert client.read()["error"]["code"] == code
        client.send_line(b'{"jsonrpc": "2.0", "id": "a", "method": "nothing/here"}')
        assert client.read()["id"] == "a"
        assert "limit is 1000" in client.call("add", content="a", tags="t" * 5_000_000)["error"]
        assert client.request("ping") == {}
    assert client.process.returncode == 0


def test_a_server_starts_and_searches_while_another_process_holds_the_write_lock(memory, home):
    memory.add("Likes tea")
    with closing(sqlite3.connect(home.database)) as holder:
        holder.execute("BEGIN IMMEDIATE")
        with serving(), Stdio() as client:
            assert client.search("tea") == [1]
            holder.rollback()
            client.search("anything else")
            assert client.get(1)["retrievalCount"] == 1


def test_a_client_that_added_a_duplicate_leaves_no_lock_behind():
    with Stdio() as first, Stdio() as second:
        assert first.add("Likes tea") == first.add("Likes tea")
        assert second.add("Owns a kayak") == 2


def test_the_handshake_waits_for_no_index_job_or_model(home):
    rows = [{"content": f"Heron handles case {n}"} for n in range(20_000)]
    write_npm_store(home.database, rows=rows)
    with serving(MNEMO_MODEL=str(home.path / "no model")), Stdio() as client:
        assert "SEARCH" in client.hello["instructions"]
        with closing(sqlite3.connect(home.database)) as db:
            assert db.execute("SELECT count(*) FROM fact WHERE digest IS NULL").fetchone()[0]
        assert client.hits("case 19999")[0]["display"] == "Heron handles case 19999"


def test_the_bridge_forwards_its_folder_and_the_debug_flag(tmp_path):
    (tmp_path / "api/.git").mkdir(parents=True)
    (tmp_path / "api/src").mkdir()
    with serving():
        with Stdio(cwd=tmp_path / "api/src") as inside:
            inside.add("Uses Gradle", scope="project")
        with Stdio(cwd=tmp_path / "api", stderr=subprocess.PIPE, MNEMO_DEBUG="1") as again:
            assert "Gradle" in again.hello["instructions"]
            assert again.search("gradle") == [1]
            assert b"path=FTS5" in again.process.stderr.readline()
        with Stdio(cwd=tmp_path) as outside:
            assert outside.search("gradle") == []


def test_a_store_that_cannot_open_is_explained_in_every_answer(home):
    home.database.write_bytes(b"not a database" * 100)
    with Stdio() as client:
        assert "damaged" in client.call("list")["error"]


def test_serve_says_when_it_runs_already_and_quits_cleanly(home):
    with serving() as app:
        second = subprocess.run([MNEMO, "serve"], capture_output=True, text=True)
        assert (second.returncode, second.stdout) == (1, "")
        assert "already running" in second.stderr
        subprocess.run([MNEMO, "quit"], check=True)
        assert wait_until(lambda: app.poll() is not None) and app.returncode == 0
        assert app.stdout.read() == b""
    assert not home.endpoint.exists()
    assert "Listening" in (home.logs / "mnemo.log").read_text()

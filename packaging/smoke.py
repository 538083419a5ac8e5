"""`smoke.py FOLDER`: use a frozen build as a new user would. FOLDER holds the two programs.

They get a scratch home folder and nothing else of the environment but a display. The only way out
that they are told of is a proxy on loopback, and the test fails if anything calls it.
"""

import json
import os
import select
import socket
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager
from pathlib import Path
from typing import Any

from product import CONSOLE_PROGRAM, VERSION, WINDOWED_PROGRAM

WAIT_S = 120
SUFFIX = ".exe" if sys.platform == "win32" else ""
NO_WINDOW = getattr(subprocess, "CREATE_NO_WINDOW", 0)
SYSTEM_VARIABLES = ("DISPLAY", "XAUTHORITY", "SYSTEMROOT")

CHINESE_FACT = "数据库每周五凌晨做一次全量备份"
ENGLISH_QUERY = "how often do we save a copy of our records"
"""It shares no word with the fact, even in translation, so only the model can find it."""
OTHER_FACTS = ["Indent Python with four spaces", "前端的按钮一律用蓝色"]
LONG_FACT = " ".join(f"Step {number} of the release needs a second look." for number in range(20))


def expect(holds: object, what: str, seen: object = "") -> None:
    if not holds:
        raise SystemExit(f"FAILED  {what}\n{seen!a}")
    print(f"ok      {what}", flush=True)


def wait_for(condition: Callable[[], object]) -> bool:
    deadline = time.monotonic() + WAIT_S
    while not condition() and time.monotonic() < deadline:
        time.sleep(0.02)
    return bool(condition())


class Assistant:
    """A client at the other end of a bridge."""

    def __init__(self, bridge: subprocess.Popen[bytes]) -> None:
        self.bridge = bridge
        about = {"name": "smoke-test", "version": VERSION}
        self.ask("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=about)

    def ask(self, method: str, **params: object) -> Any:
        assert self.bridge.stdin and self.bridge.stdout
        request = {"jsonrpc": "2.0", "id": 1, "method": method, "params": params}
        self.bridge.stdin.write(json.dumps(request, ensure_ascii=False).encode() + b"\n")
        self.bridge.stdin.flush()
        line = ThreadPoolExecutor(1).submit(self.bridge.stdout.readline).result(WAIT_S)
        reply = json.loads(line or "{}")
        if "result" not in reply or reply["result"].get("isError"):
            expect(False, f"the bridge answers {method}", reply)
        return reply["result"]

    def store(self, action: str, **arguments: object) -> Any:
        result = self.ask("tools/call", name="fact_store", arguments={"action": action} | arguments)
        return json.loads(result["content"][0]["text"])

    def first_hit(self, query: str) -> str | None:
        return next((hit["display"] for hit in self.store("search", query=query)["results"]), None)


class User:
    """Someone with an empty home folder, and the programs in `folder`."""

    def __init__(self, folder: Path, home: Path, running: ExitStack) -> None:
        self.console = folder / f"{CONSOLE_PROGRAM}{SUFFIX}"
        self.app = folder / f"{WINDOWED_PROGRAM}{SUFFIX}"
        self.home = home
        self.data = home / ".mnemo"
        self.endpoint = self.data / "endpoint.json"
        self.errors = home / "stderr.txt"
        self._running = running
        self.environment = {
            name: os.environ[name] for name in SYSTEM_VARIABLES if name in os.environ
        }
        self.environment["HOME"] = str(home)
        if sys.platform == "win32":
            for name in ("APPDATA", "LOCALAPPDATA", "WIN_PD_OVERRIDE_LOCAL_APPDATA", "TEMP"):
                self.environment[name] = str(home / "AppData")
            self.environment["USERPROFILE"] = str(home)
            (home / "AppData").mkdir()
        self.data.mkdir()
        (self.data / "settings.json").write_text('{"port": 0}', "utf-8")  # A real Mnemo may run.

    def start(self, *command: str | Path) -> subprocess.Popen[bytes]:
        with self.errors.open("ab") as errors:
            process = subprocess.Popen(
                command,
                stdin=subprocess.PIPE,
                stdout=subprocess.PIPE,
                stderr=errors,
                cwd=self.home,
                env=self.environment,
                creationflags=NO_WINDOW,
            )
        self._running.enter_context(process)
        self._running.callback(process.kill)
        return process

    def command(self, *arguments: str | Path) -> str:
        process = self.start(self.console, *arguments)
        output = process.communicate(timeout=WAIT_S)[0].decode()
        if process.returncode:
            expect(False, f"mnemo {arguments[0]} succeeds", self.complaints())
        return output

    def open_app(self) -> subprocess.Popen[bytes]:
        began = time.monotonic()
        app = self.start(self.app)
        wait_for(lambda: self.endpoint.exists() or app.poll() is not None)
        took = time.monotonic() - began
        expect(self.endpoint.exists(), f"the app listens ({took:.2f} s)", self.complaints())
        return app

    def open_assistant(self) -> Assistant:
        return Assistant(self.start(self.console, "stdio"))

    def complaints(self) -> str:
        files = [self.errors, *self.data.glob("logs/*.log")]
        return "\n".join(file.read_text("utf-8", "replace") for file in files)


@contextmanager
def new_user(folder: Path) -> Iterator[User]:
    with tempfile.TemporaryDirectory(prefix="mnemo 用户 ") as home, ExitStack() as running:
        yield User(folder.resolve(), Path(home).resolve(), running)


def _use_the_app(user: User) -> None:
    app = user.open_app()
    began = time.monotonic()
    assistant = user.open_assistant()
    print(f"ok      the bridge shakes hands ({time.monotonic() - began:.2f} s)")
    assistant.store("add", contents=[*OTHER_FACTS, CHINESE_FACT, LONG_FACT])
    hit = assistant.first_hit(ENGLISH_QUERY)
    expect(hit == CHINESE_FACT, "an English query finds a Chinese fact", hit)
    audit = assistant.store("audit")
    expect(len(audit["long_without_summary"]) == 1, "an audit finds the long fact", audit)
    expect(user.start(user.app).wait(WAIT_S) == 0, "a second launch leaves it to the first")
    user.command("quit")
    expect(app.wait(WAIT_S) == 0 and not user.endpoint.exists(), "the app quits cleanly")
    hit = assistant.first_hit(ENGLISH_QUERY)
    expect(hit == CHINESE_FACT, "the bridge then answers by itself", hit)
    assistant.bridge.communicate(timeout=WAIT_S)
    expect(assistant.bridge.returncode == 0, "the bridge ends with its client")


def _use_the_command_line(user: User) -> None:
    expect(VERSION in user.command("--version"), f"the version is {VERSION}")
    note = "发布之前必须先在预发布环境跑完全部回归测试，并且通知值班的同事"
    (user.home / "notes.md").write_text(f"- {note}\n", "gbk")
    user.command("import", "notes.md")
    expect(note in user.command("search", "回归测试"), "notes are imported")
    user.command("connect", "codex")
    entry = (user.home / ".codex/config.toml").read_text("utf-8")
    expect(user.console.name in entry, "an assistant is connected", entry)
    user.command("disconnect", "--all")
    user.command("doctor")


def smoke_test(folder: Path) -> None:
    with new_user(folder) as user, socket.create_server(("127.0.0.1", 0)) as proxy:
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        user.environment |= {"HTTP_PROXY": address, "HTTPS_PROXY": address}
        _use_the_app(user)
        _use_the_command_line(user)
        called = select.select([proxy], [], [], 0)[0]
        expect(not called and not list(user.home.rglob("models")), "nothing was downloaded")
        said = user.complaints()
        expect("Traceback" not in said and " ERROR " not in said, "no error was logged", said)


if __name__ == "__main__":
    if len(sys.argv) != 2 or not Path(sys.argv[1], CONSOLE_PROGRAM + SUFFIX).is_file():
        raise SystemExit("Give the folder that holds the frozen mnemo and mnemo-app.")
    smoke_test(Path(sys.argv[1]))

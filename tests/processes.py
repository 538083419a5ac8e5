"""The installed commands as child processes, for tests and benchmarks."""

import json
import os
import subprocess
import sysconfig
import time
from contextlib import contextmanager
from pathlib import Path

from tests.support import Tools

SCRIPTS = Path(sysconfig.get_path("scripts"))
MNEMO = str(SCRIPTS / "mnemo")


def wait_until(condition, seconds=60):
    deadline = time.monotonic() + seconds
    while not (result := condition()):
        assert time.monotonic() < deadline, "it never happened"
        time.sleep(0.02)
    return result


def run(*command):
    """What a command that must succeed prints."""
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, encoding="utf-8").stdout


@contextmanager
def serving(**env):
    """`mnemo serve`, once it listens."""
    with subprocess.Popen([MNEMO, "serve"], stdout=subprocess.PIPE, env=os.environ | env) as app:
        try:
            assert app.stdout.readline(), "mnemo serve ended"
            yield app
        finally:
            app.terminate()


class Stdio(Tools):
    """A bare JSON-RPC client, which can also send what no SDK would."""

    def __init__(self, command=(MNEMO, "stdio"), cwd=None, stderr=None, hello=(), **env):
        pipe = subprocess.PIPE
        self.process = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=stderr, cwd=cwd, env=os.environ | env
        )
        self._ids = iter(range(1, 10**9))
        info = {"name": "bare-client", "version": "1"}
        offer = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": info}
        self.hello = self.request("initialize", **offer | dict(hello))
        self.send_line(b'{"jsonrpc": "2.0", "method": "notifications/initialized"}')

    def send_line(self, line):
        self.process.stdin.write(line + b"\n")
        self.process.stdin.flush()

    def send(self, *messages):
        """In one write, so that they arrive together."""
        self.send_line("\n".join(map(json.dumps, messages)).encode())

    def read(self):
        line = self.process.stdout.readline()
        if not line.endswith(b"\n"):
            raise EOFError
        return json.loads(line)

    def request(self, method, **params):
        message = {"jsonrpc": "2.0", "id": next(self._ids), "method": method, "params": params}
        self.send_line(json.dumps(message, ensure_ascii=False).encode())
        reply = self.read()
        assert reply["id"] == message["id"] and "result" in reply, reply
        return reply["result"]

    def tool(self, name, arguments):
        result = self.request("tools/call", name=name, arguments=arguments)
        return json.loads(result["content"][0]["text"])

    def __enter__(self):
        return self

    def __exit__(self, *failure):
        self.process.__exit__(*failure)

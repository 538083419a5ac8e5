"""CPU time that the bridge and the endpoint add to a call, and what a bridge needs to start.

The call is a `get` of one fact, which costs the store next to nothing. It reads /proc, so it runs
on Linux only.

    uv run python -m tests.benchmarks.transport
"""

import json
import os
import tempfile
from pathlib import Path
from statistics import median

from mnemo.server import headers
from tests.processes import Stdio, serving

CALLS = 2_000
STARTS = 15
NO_HANDSHAKE = {
    headers.META_VERSION: "2026-07-28",
    "io.modelcontextprotocol/clientCapabilities": {},
}


def cpu_ms(pid):
    threads = Path(f"/proc/{pid}/task").glob("*/schedstat")
    return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e6


def rss_mb(pid):
    return int(Path(f"/proc/{pid}/statm").read_text().split()[1]) * os.sysconf("SC_PAGE_SIZE") / 1e6


def per_call(app, client, **params):
    pids = {"app": app.pid, "bridge": client.process.pid}
    arguments = {"action": "get", "fact_id": 1}
    before = {name: cpu_ms(pid) for name, pid in pids.items()}
    for _ in range(CALLS):
        client.request("tools/call", name="fact_store", arguments=arguments, **params)
    return {name: round((cpu_ms(pid) - before[name]) / CALLS, 3) for name, pid in pids.items()}


def start():
    with Stdio() as client:
        return cpu_ms(client.process.pid)


def measure():
    with serving() as app, Stdio() as client:
        client.add("Likes tea")
        per_call(app, client)
        return {
            "call_cpu_ms": per_call(app, client),
            "call_without_handshake_cpu_ms": per_call(app, client, _meta=NO_HANDSHAKE),
            "start_cpu_ms": round(median(start() for _ in range(STARTS)), 1),
            "bridge_mb": round(rss_mb(client.process.pid), 1),
        }


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "settings.json").write_text('{"port": 0}')
        os.environ |= {"MNEMO_HOME": folder, "MNEMO_MODEL": "off"}
        print(json.dumps(measure()))

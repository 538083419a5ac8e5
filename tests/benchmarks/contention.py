"""How long one client's adds take while another adds 1,000 long facts or imports 15,000 lines.

python -m tests.benchmarks.contention DATA_FOLDER [LONG_FACTS [LINES]]

Each case runs with the app, which both clients then write through, and without, where each has
a process of its own. An import is always a process of its own.
"""

import json
import os
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from functools import partial
from pathlib import Path
from statistics import median

from tests.benchmarks.stores import sample, scratch_home
from tests.processes import MNEMO, Stdio, serving

SENTENCES_IN_A_LONG_FACT = 10
PAUSE_S = 0.2


def add_at_once(contents, env):
    with Stdio(**env) as client:
        rows = client.call("add", contents=contents)
    assert len(rows) == len(contents) and all("fact_id" in row for row in rows), rows


def import_lines(lines, env):
    path = Path(env["HOME"], "facts.txt")
    path.write_text("\n".join(lines), "utf-8")
    command = [MNEMO, "import", str(path), "--yes"]
    subprocess.run(command, env=os.environ | env, check=True, capture_output=True)


def adds_during(bulk_work, app):
    waits = []
    with scratch_home() as env, serving(**env) if app else nullcontext(), Stdio(**env) as client:
        client.add("The model is loaded before the clock starts")
        with ThreadPoolExecutor(1) as pool:
            started, working = time.perf_counter(), pool.submit(bulk_work, env)
            while not working.done():
                asked = time.perf_counter()
                client.add(f"Ticket {len(waits)} was filed")
                waits.append(time.perf_counter() - asked)
                time.sleep(PAUSE_S)
            working.result()
            return {
                "bulk_seconds": round(time.perf_counter() - started, 1),
                "adds": len(waits),
                "median_ms": round(median(waits) * 1000),
                "slowest_ms": round(max(waits) * 1000),
            }


def main(data, long_facts=1_000, lines=15_000):
    step = SENTENCES_IN_A_LONG_FACT
    sentences = sample(data, "facts", long_facts * step, seed=2)
    long = [" ".join(sentences[at : at + step]) for at in range(0, len(sentences), step)]
    cases = {
        "long facts": long and partial(add_at_once, long),
        "import": lines and partial(import_lines, sample(data, "facts", lines, seed=1)),
    }
    for name, bulk_work in cases.items():
        for app in (True, False) if bulk_work else ():
            print(json.dumps({"case": name, "app": app} | adds_during(bulk_work, app)), flush=True)


if __name__ == "__main__":
    main(Path(sys.argv[1]), *map(int, sys.argv[2:]))

"""The time and memory that `mnemo import` takes for a table, and for ten times its rows.

python -m tests.benchmarks.importing DATA_FOLDER [ROWS [KIND...]]

`sentences` are made from the labelled sets. `few-words` come from a small vocabulary, so that
every row has near neighbours. `dated` are those with a date each, and so are also compared
with each other.
MNEMO_MODEL=off leaves the model out.
"""

import csv
import json
import os
import random
import subprocess
import sys
import time
from functools import partial
from itertools import product
from pathlib import Path

from tests.benchmarks.stores import sample, scratch_home
from tests.processes import MNEMO

FIRST_DATE = 1_600_000_000
SERVICES = ["billing", "search", "login", "export", "mail", "report", "upload", "audit"]
STAGES = ["staging", "production", "preview", "local", "canary"]
SETTINGS = ["timeout", "port", "pool size", "retry limit", "batch size"]


def few_words(count):
    values = product(STAGES, SERVICES, SETTINGS, range(1, count // 100 + 2))
    chosen = random.Random(1).sample(list(values), count)
    return ["The {} {} service has a {} of {}".format(*one) for one in chosen]


def write_table(path, rows, dated=False):
    dates = (FIRST_DATE + 3_600 * at if dated else "" for at in range(len(rows)))
    with path.open("w", encoding="utf-8", newline="") as file:
        csv.writer(file).writerows([("content", "created_at"), *zip(rows, dates, strict=True)])


def measure(rows, dated):
    with scratch_home() as env:
        table = Path(env["HOME"], "facts.csv")
        write_table(table, rows, dated)
        started, command = time.perf_counter(), [MNEMO, "import", str(table), "--yes"]
        quiet = {"stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
        with subprocess.Popen(command, env=os.environ | env, **quiet) as process:
            report = json.load(process.stdout)
            _, _, usage = os.wait4(process.pid, 0)
        return {
            "rows": len(rows),
            "added": report["added"],
            "seconds": round(time.perf_counter() - started, 1),
            "cpu_seconds": round(usage.ru_utime + usage.ru_stime, 1),
            "peak_mb": usage.ru_maxrss // (2**20 if sys.platform == "darwin" else 2**10),
        }


def main(data, rows=10_000, *chosen):
    sentences = partial(sample, Path(data), "facts", seed=1)
    kinds = {"sentences": sentences, "few-words": few_words, "dated": few_words}
    for name in chosen or kinds:
        sizes = (int(rows) // 10, int(rows))
        small, large = (measure(kinds[name](size), name == "dated") for size in sizes)
        ratio = round(large["seconds"] / small["seconds"], 1)
        print(
            json.dumps({"kind": name, "small": small, "large": large, "ratio": ratio}), flush=True
        )


if __name__ == "__main__":
    main(*sys.argv[1:])

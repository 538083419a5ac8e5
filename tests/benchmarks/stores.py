"""Large stores for benchmarks, made from the labelled sets' sentences and kept for the next run."""

import json
import os
import random
import shutil
import subprocess
import tempfile
import time
from contextlib import contextmanager
from pathlib import Path

from mnemo.model.source import Model
from tests.processes import MNEMO
from tests.support import write_npm_store


def labelled(data, name):
    """A set's stores, each with `facts` and `queries` of the form {text, keys}."""
    return json.loads((data / f"{name}-dev.json").read_bytes())["stores"]


def sample(data, part, count, seed):
    """Four English to one Chinese; each fact joins the halves of two real sentences."""
    rng = random.Random(seed)
    english, chinese = (
        sorted({row["text"] for store in labelled(data, name) for row in store[part]})
        for name in ("locomo", "zh")
    )
    chosen = {}
    while len(chosen) < count:
        is_chinese = len(chosen) % 5 == 4
        one, other = rng.sample(chinese if is_chinese else english, 2)
        if part == "facts":
            cut = (lambda text: len(text) // 2) if is_chinese else _middle_space
            one = one[: cut(one)] + other[cut(other) :]
        chosen[one] = None
    return list(chosen)


def _middle_space(text):
    return text.rfind(" ", 0, len(text) // 2 + 1)


def prepared(data, work, size):
    """An npm store of `size` facts, the same store indexed by Mnemo, and the indexing's facts/s."""
    npm, ours, rate = (work / f"{name}-{size}" for name in ("npm", "mnemo", "rate"))
    if not rate.exists():
        for stale in (npm, ours):
            shutil.rmtree(stale, ignore_errors=True)
        facts = sample(data, "facts", size, seed=1)
        write_npm_store(npm / "facts.db", rows=({"content": text} for text in facts))
        shutil.copytree(npm, ours)
        started = time.perf_counter()
        subprocess.run([MNEMO, "reindex"], env=os.environ | {"MNEMO_HOME": str(ours)}, check=True)
        rate.write_text(str(size / (time.perf_counter() - started)))
    return npm, ours, float(rate.read_text())


@contextmanager
def scratch_home(store=None):
    """The environment of a user whose data folder is a copy of `store`; the model is shared."""
    with tempfile.TemporaryDirectory() as folder:
        data = Path(folder, ".mnemo")
        if store:
            shutil.copytree(store, data)
            os.sync()
        model = os.environ.get("MNEMO_MODEL") or str(Model("auto").folder)
        yield {"HOME": folder, "MNEMO_HOME": str(data), "MNEMO_MODEL": model}

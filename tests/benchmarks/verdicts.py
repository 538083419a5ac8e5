"""How the verdicts fare on the model-labelled pairs, with and without the model.

    python tests/benchmarks/verdicts.py [PART]

Naming a part of tests/text/pairs.tsv also lists the pairs in it that are judged wrongly. The
rules were developed on these pairs, so the figures guard against regressions and no more.
"""

import csv
import sys
import time
from collections import Counter
from pathlib import Path

from mnemo.model.source import Model
from mnemo.text.verdict import judge

PAIRS = Path(__file__).parents[1] / "text" / "pairs.tsv"


def report(title, pairs, cosines, shown):
    started = time.perf_counter()
    verdicts = [judge(p["old"], p["new"], c) for p, c in zip(pairs, cosines, strict=True)]
    print(f"{title}: {(time.perf_counter() - started) / len(pairs) * 1000:.2f} ms a pair")
    for part in sorted({pair["part"] for pair in pairs}):
        judged = [(p, v) for p, v in zip(pairs, verdicts, strict=True) if p["part"] == part]
        total = Counter(pair["kind"] for pair, _ in judged)
        right = Counter(pair["kind"] for pair, verdict in judged if verdict.kind == pair["kind"])
        wrong = [(pair, verdict) for pair, verdict in judged if verdict.kind != pair["kind"]]
        print(
            f"  {part}:",
            ", ".join(f"{kind} {right[kind]}/{count}" for kind, count in total.items()) + ";",
            f"wrong merges {sum(verdict.kind == 'same' for _, verdict in wrong)},",
            f"wrongly clear conflicts {sum(verdict.clear for _, verdict in wrong)}",
        )
        for pair, verdict in wrong if part in shown else []:
            print(f"    {pair['kind']}, judged {verdict.kind}: {pair['old']} | {pair['new']}")


def main():
    with PAIRS.open(encoding="utf-8", newline="") as file:
        pairs = list(csv.DictReader(file, delimiter="\t", quoting=csv.QUOTE_NONE))
    report("Without the model, texts not yet read", pairs, [None] * len(pairs), sys.argv[1:])
    model = Model("auto")
    if model.state().phase != "ready":
        sys.exit("The model is not on disk; `mnemo reindex` fetches it.")
    encode = model.encoder().encode
    cosines = [float(encode(p["old"]).pooled @ encode(p["new"]).pooled) for p in pairs]
    report("With the model, texts already read", pairs, cosines, [])


if __name__ == "__main__":
    main()

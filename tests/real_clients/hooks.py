"""What real assistants send their model once `mnemo connect NAME --hook` has set them up.

    npm install --prefix DIR @anthropic-ai/claude-code @openai/codex @google/gemini-cli opencode-ai
    PATH=DIR/node_modules/.bin:$PATH uv run python -m tests.real_clients.hooks [NAME ...]

Each gets a scratch home folder, no login and a stand-in model server. It needs Linux or macOS,
and the search model on disk.
"""

import json
import os
import subprocess
import sys
import tempfile
from contextlib import ExitStack
from pathlib import Path

from mnemo import Edit, Memory
from mnemo.model.source import Model
from mnemo.settings import Settings, save_settings
from tests.processes import MNEMO, run, serving, wait_until
from tests.real_clients.assistants import ASSISTANTS
from tests.real_clients.stand_in import StandIn

BRIEFED = "The user writes commit messages in the imperative mood"
PORT = "The staging API listens on port 8052"
ELSEWHERE = "The staging API of the blog listens on port 4410"
WIKI = "The team wiki runs on Outline"
ASKING = "Which port does the staging API listen on?"


def enter_scratch_home(folder, model):
    kept = {"PATH": os.environ["PATH"], "LANG": "C.UTF-8", "MNEMO_MODEL": str(model)}
    os.environ.clear()
    os.environ.update(kept, HOME=str(folder / "home"), TMPDIR=str(folder / "tmp"))
    for name in ("home", "tmp"):
        (folder / name).mkdir()
    run("git", "init", "-q", folder / "shop")
    os.chdir(folder / "shop")


def fill_store():
    """A real store is too large for its briefing. Here all facts but one are kept out of it."""
    with Memory() as memory:
        save_settings(memory.home, Settings(port=0))
        memory.add(BRIEFED, category="workflow")
        for text, project in ((PORT, Path.cwd()), (ELSEWHERE, Path.cwd().parent), (WIKI, "")):
            memory.update(memory.add(text, project=str(project)).fact.id, Edit(unbriefed=True))


def app_answers():
    event = json.dumps({"prompt": ASKING}).encode()
    return subprocess.run([MNEMO, "recall", "--hook"], input=event, capture_output=True).stdout


def checks(name, server):
    """Yields what should hold, and whether it does. A request holds the whole conversation."""
    assistant = ASSISTANTS[name]

    def sent(prompt, resumed=True):
        server.requests.clear()
        assistant.say(prompt, resumed)
        request = json.dumps([one for one in server.requests if one.get("tools")][-1])
        counts = [request.count(fact) for fact in (BRIEFED, PORT, ELSEWHERE, WIKI)]
        print(f"  > {prompt}  {counts}")
        return counts

    def advice():
        return next(r["advice"] for r in json.loads(run(MNEMO, "connect")) if r["name"] == name)

    assistant.set_up(server.url)
    run(MNEMO, "connect", name, "--hook")
    if name == "codex":
        yield "Mnemo says that the hooks need trust", "/hooks" in advice()
    assistant.approve()
    yield "Mnemo sees nothing in the hooks' way", not advice()
    yield "a first prompt gets the briefing and its fact", sent(ASKING, False) == [1, 1, 0, 0]
    yield (
        "the model is offered fact_search",
        "fact_search" in json.dumps(server.requests[-1]["tools"]),
    )
    yield '"thanks, continue" gets nothing', sent("thanks, continue") == [1, 1, 0, 0]
    yield "no fact is sent twice", sent(ASKING) == [1, 1, 0, 0]
    yield "a later prompt gets its fact", sent("What does the team wiki run on?") == [1, 1, 0, 1]
    if assistant.compact():
        yield "once compacted, it is sent all again", sent(ASKING) == [1, 1, 0, 0]
    yield "a new conversation starts afresh", sent("thanks, continue", False) == [1, 0, 0, 0]
    if name == "codex":
        call = {"type": "function_call", "call_id": "call_1", "namespace": "mcp__mnemo"}
        server.call = call | {"name": "fact_search", "arguments": '{"query": "team wiki"}'}
        yield "fact_search runs without approval", sent("thanks, continue", False)[3] == 1
    assistant.leave()
    run(MNEMO, "disconnect", name)
    yield "disconnected, it gets nothing", sent(ASKING, False) == [0, 0, 0, 0]


def main(names):
    model, failed = Model("auto").folder, 0
    for name in names:
        with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as folder, StandIn() as server:
            enter_scratch_home(Path(folder).resolve(), model)
            print(name, run(ASSISTANTS[name].program, "--version").strip())
            fill_store()
            with serving(), ExitStack() as ending:
                ending.callback(ASSISTANTS[name].leave)
                wait_until(app_answers)
                for claim, holds in checks(name, server):
                    print(f"  {'ok    ' if holds else 'FAILED'} {claim}")
                    failed += not holds
            server.shutdown()
            os.chdir(Path(folder).parent)
    return min(failed, 1)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:] or ASSISTANTS))

import json
import os
import shlex
import sys

import pytest

from mnemo import clients
from mnemo.clients import RULES, Options, client_named, hook
from mnemo.errors import MnemoError
from mnemo.home import Home

THEIRS = {"type": "command", "command": "echo context --hook"}
NPM_RULES = "<!-- mnemo-rules:start -->\n\n# mnemo 记忆系统\n<!-- mnemo-rules:end -->"


@pytest.fixture
def claude():
    return client_named("claude-code")


@pytest.mark.parametrize(
    "settings",
    [
        {},
        {"hooks": {}},
        {"hooks": {"SessionStart": []}},
        {"hooks": {"Stop": [], "SessionStart": [{"hooks": [THEIRS]}]}},
    ],
)
def test_the_hook_is_added_once_and_leaves_nothing_behind(settings, claude, home, write):
    write(claude.hook_file, json.dumps(settings, indent=2))
    for _ in range(2):
        clients.connect(claude, home, Options(hook=True))
    assert clients.status(claude, home).hook
    written = json.loads(claude.hook_file.read_text())
    assert written["hooks"]["SessionStart"] == [
        *settings.get("hooks", {}).get("SessionStart", []),
        {"matcher": "startup|resume|clear|compact", "hooks": [hook.new_hook(home)]},
    ]
    write(claude.hook_file, json.dumps(written | {"model": "opus"}))
    clients.disconnect(claude, home)
    assert json.loads(claude.hook_file.read_text()) == settings | {"model": "opus"}


def test_an_old_hook_is_mended_in_place_and_its_neighbour_stays(claude, home, write):
    old = {"type": "command", "command": "C:\\Old\\mnemo.exe", "args": ["context", "--hook"]}
    write(claude.hook_file, json.dumps({"hooks": {"SessionStart": [{"hooks": [old, THEIRS]}]}}))
    clients.connect(claude, home, Options())
    groups = json.loads(claude.hook_file.read_text())["hooks"]["SessionStart"]
    assert groups == [{"hooks": [hook.new_hook(home), THEIRS]}]
    clients.disconnect(claude, home)
    assert json.loads(claude.hook_file.read_text())["hooks"]["SessionStart"] == [
        {"hooks": [THEIRS]}
    ]


@pytest.mark.skipif(os.name != "posix", reason="A POSIX shell line")
def test_the_hooks_data_folder_stays_text_in_the_shell(tmp_path):
    other = Home(tmp_path / "it's $HOME; 记忆")
    program = str(clients.lasting_program())
    words = shlex.split(hook.new_hook(other)["command"])
    assert words == [f"MNEMO_HOME={other.path}", program, "context", "--hook"]
    assert hook.has_hook(clients.hook_text(other))


def test_the_hook_needs_no_shell_on_windows(home, tmp_path, monkeypatch):
    monkeypatch.setattr(hook, "lasting_program", lambda: tmp_path / "mnemo.exe")
    monkeypatch.setattr(sys, "platform", "win32")
    new = hook.new_hook(home)
    assert (new["command"], new["args"]) == (str(tmp_path / "mnemo.exe"), ["context", "--hook"])


def test_broken_settings_stop_connecting_but_not_disconnecting(claude, home, write):
    write(claude.hook_file, '{"hooks": ')
    with pytest.raises(MnemoError, match=r"settings\.json"):
        clients.connect(claude, home, Options(hook=True))
    assert not claude.file.exists()
    clients.connect(claude, home, Options())
    write(claude.hook_file, clients.hook_text(home)[:-5])
    with pytest.raises(MnemoError, match=r"settings\.json"):
        clients.disconnect(claude, home)
    assert not claude.file.exists()


@pytest.mark.parametrize("name", ["claude-code", "codex", "gemini"])
@pytest.mark.parametrize(
    "text", ["", "# Mine", "\ufeff# 我的\r\n\r\n", "See `<!-- mnemo-rules:start -->`.\n"]
)
def test_rules_are_added_once_and_removed_exactly(name, text, home, write):
    client = client_named(name)
    write(client.rules_file, text)
    for _ in range(2):
        clients.connect(client, home, Options(rules=True))
    assert client.rules_file.read_text("utf-8").count(RULES) == 1
    assert clients.status(client, home).rules
    clients.disconnect(client, home)
    assert client.rules_file.read_bytes() == text.encode()


def test_notes_written_after_the_rules_stay(claude, home, write):
    write(claude.rules_file, "# Mine\n")
    clients.connect(claude, home, Options(rules=True))
    write(claude.rules_file, claude.rules_file.read_text() + "\n# Later\n")
    clients.disconnect(claude, home)
    assert claude.rules_file.read_text() == "# Mine\n\n# Later\n"


def test_npm_rules_are_replaced_in_place_but_not_removed(claude, home, write):
    write(claude.rules_file, f"Above\n{NPM_RULES}\nBelow\n")
    assert clients.disconnect(claude, home) == []
    clients.connect(claude, home, Options(rules=True))
    assert claude.rules_file.read_text() == f"Above\n{RULES}\nBelow\n"
    clients.disconnect(claude, home)
    assert claude.rules_file.read_text() == "Above\nBelow\n"


def test_a_lone_mark_never_swallows_the_notes_below_it(claude, home, write):
    write(claude.rules_file, "<!-- mnemo-rules:start -->\nMy notes\n")
    with pytest.raises(MnemoError, match="not in pairs"):
        clients.connect(claude, home, Options(rules=True))


def test_notes_in_another_encoding_do_not_trouble_disconnecting(claude, home, write):
    write(claude.rules_file, "我的笔记".encode("gbk"))
    clients.connect(claude, home, Options())
    assert clients.disconnect(claude, home) == [claude.file]

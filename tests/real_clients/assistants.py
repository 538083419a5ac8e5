"""How each real assistant is pointed at the stand-in server, with nothing else to reach, and how
it is given a prompt."""

import json
import os
import pty
import signal
import subprocess
import termios
import threading
import time
from contextlib import suppress
from pathlib import Path

from tests.processes import wait_until
from tests.real_clients.stand_in import REPLY


def _write(path, text):
    (Path.home() / path).parent.mkdir(parents=True, exist_ok=True)
    (Path.home() / path).write_text(text)


class Assistant:
    """One process for each prompt. A subclass has `program`, `set_up` and `words`."""

    def approve(self):
        """What the user does in the assistant after connecting."""

    def compact(self):
        """Returns whether the assistant can be made to, and tells hooks of it."""
        return False

    def leave(self):
        """End the conversation."""

    def say(self, prompt, resumed=True):
        self.run(*self.words(prompt, resumed))

    def run(self, *words):
        line = [self.program, *words]
        ended = subprocess.run(line, stdin=subprocess.DEVNULL, capture_output=True, timeout=600)
        assert ended.returncode == 0, (ended.stdout + ended.stderr).decode()


class ClaudeCode(Assistant):
    program = "claude"

    def set_up(self, url):
        os.environ.update(
            ANTHROPIC_BASE_URL=url,
            ANTHROPIC_API_KEY="dummy",
            CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC="1",
            CLAUDE_CODE_TMPDIR=os.environ["TMPDIR"],
        )

    def compact(self):
        self.say("/compact")
        return True

    def words(self, prompt, resumed):
        return [*["--continue"] * resumed, "-p", prompt]


class Codex(Assistant):
    program = "codex"

    def set_up(self, url):
        settings = f"""\
model = "stand-in"
model_provider = "stand-in"
check_for_update_on_startup = false
analytics.enabled = false
feedback.enabled = false
features.plugins = false

[model_providers.stand-in]
name = "stand-in"
base_url = "{url}/v1"
wire_api = "responses"
"""
        _write(".codex/config.toml", settings)

    def approve(self):
        """As `/hooks` does, with the hashes that Codex itself reports."""
        pipe = subprocess.PIPE
        with subprocess.Popen(["codex", "app-server"], stdin=pipe, stdout=pipe, text=True) as app:

            def ask(method, **params):
                print(
                    json.dumps({"id": method, "method": method, "params": params}), file=app.stdin
                )
                app.stdin.flush()
                return next(m for m in map(json.loads, app.stdout) if m.get("id") == method)

            ask("initialize", clientInfo={"name": "check", "version": "1"})
            (listed,) = ask("hooks/list", cwds=[str(Path.cwd())])["result"]["data"]
            state = {one["key"]: {"trusted_hash": one["currentHash"]} for one in listed["hooks"]}
            edit = {"keyPath": "hooks.state", "value": state, "mergeStrategy": "upsert"}
            assert "result" in ask("config/batchWrite", edits=[edit])

    def compact(self):
        self.run("-c", "model_auto_compact_token_limit=1", *self.words("go on", True))
        return True

    def words(self, prompt, resumed):
        return ["exec", *["resume", "--last"] * resumed, prompt]


class Gemini(Assistant):
    """In a terminal: `gemini -p` hides tools that need approval, and resumes without facts."""

    program = "gemini"
    _process = None

    def set_up(self, url):
        os.environ.update(
            GEMINI_API_KEY="dummy", GOOGLE_GEMINI_BASE_URL=url, GEMINI_CLI_TRUST_WORKSPACE="true"
        )
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "telemetry": {"enabled": False},
        }
        _write(".gemini/settings.json", json.dumps(settings))

    def _start(self):
        self._terminal, its_end = pty.openpty()
        self._shown = bytearray()
        termios.tcsetwinsize(its_end, (50, 120))
        streams = dict.fromkeys(("stdin", "stdout", "stderr"), its_end)
        line = [self.program, "-m", "gemini-2.5-flash"]
        self._process = subprocess.Popen(line, start_new_session=True, **streams)
        os.close(its_end)
        threading.Thread(target=self._watch, daemon=True).start()
        self._await(b"Type your message")

    def _watch(self):
        with suppress(OSError):
            while more := os.read(self._terminal, 1 << 16):
                self._shown += more

    def _await(self, text):
        """Until the screen shows it and has come to rest."""
        wait_until(lambda: text in self._shown, 600)
        while self._shown:
            self._shown.clear()
            time.sleep(5)

    def _type(self, text):
        os.write(self._terminal, f"\x1b[200~{text}\x1b[201~".encode())  # Pasted: "?" is a shortcut.
        self._await(text.split()[-1].encode())
        os.write(self._terminal, b"\r")

    def say(self, prompt, resumed=True):
        if not resumed:
            self.leave()
            self._start()
        self._type(prompt)
        self._await(REPLY.encode())

    def leave(self):
        if self._process:
            os.killpg(self._process.pid, signal.SIGKILL)
            self._process.wait()
            self._process = None


class OpenCode(Assistant):
    program = "opencode"

    def set_up(self, url):
        switches = ("AUTOUPDATE", "MODELS_FETCH", "DEFAULT_PLUGINS", "LSP_DOWNLOAD")
        os.environ.update({f"OPENCODE_DISABLE_{name}": "1" for name in switches})
        os.environ["NPM_CONFIG_OFFLINE"] = "true"  # Or it fetches its library for plugins.
        options = {"baseURL": f"{url}/v1", "apiKey": "dummy"}
        provider = {"npm": "@ai-sdk/anthropic", "options": options, "models": {"fixed": {}}}
        settings = {"model": "stand-in/fixed", "provider": {"stand-in": provider}}
        _write(".config/opencode/opencode.json", json.dumps(settings | {"share": "disabled"}))

    def words(self, prompt, resumed):
        return ["run", *(["--continue"] if resumed else ["--title", "Check"]), prompt]


ASSISTANTS = {
    "claude-code": ClaudeCode(),
    "codex": Codex(),
    "gemini": Gemini(),
    "opencode": OpenCode(),
}

"""Server entries in a client's file: telling whose they are, and writing Mnemo's."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from enum import Enum, auto
from pathlib import Path, PureWindowsPath
from types import ModuleType
from typing import Any

from mnemo.clients import jsonc, toml
from mnemo.clients.launcher import CONSOLE_PROGRAM, home_environment, lasting_program
from mnemo.clients.table import Client
from mnemo.discovery import Address, running_endpoint
from mnemo.errors import MnemoError
from mnemo.home import Home

SERVER_NAME = "mnemo"
_NPM_PACKAGE = re.compile(
    r"@morningljn/mnemo(?![\w-])|(^|[/\s])mnemo(-mcp)?/(dist/server\.js|src/server\.ts)\b"
)
_SERVER_ALIAS = "mnemo-server"
_WRAPPERS = frozenset({"cmd", "powershell", "pwsh", "wsl", "sh", "bash", "zsh", "env", "node"})
_PYTHON_RUNNERS = frozenset({"uv", "uvx", "pipx"})
_LOCAL_ENDPOINT = re.compile(r"http://(127\.0\.0\.1|localhost):\d+/mcp/?")
# Connecting decides these; any other field of the entry, such as a tool's approval, is the user's.
_DECIDED_FIELDS = frozenset(
    {"type", "transport", "command", "args", "cwd", "env", "environment", "enabled", "disabled"}
    | {"url", "serverUrl", "httpUrl", "headers", "http_headers", "bearer_token_env_var", "oauth"}
)


class Owner(Enum):
    MNEMO = auto()
    """In the form that connecting writes."""
    BY_HAND = auto()
    """Starts this Mnemo some other way, such as `uv run mnemo stdio`."""
    NPM = auto()
    OTHER = auto()


def _mapping(value: object) -> dict[str, Any]:
    return value if isinstance(value, dict) else {}


def _program(word: str) -> str:
    return PureWindowsPath(word).stem.lower()


def is_mnemo_program(word: str) -> bool:
    return _program(word) == CONSOLE_PROGRAM


def _is_python_script(word: str) -> bool:
    """Both packages install `mnemo-server`. A bare name is what the npm one registers."""
    path = Path(word)
    return path.is_absolute() and (
        path.suffix == ".exe" or (path.resolve().parent.parent / "pyvenv.cfg").is_file()
    )


@dataclass(frozen=True)
class Entry:
    keys: tuple[str, ...]
    """Where it stands in the file; the last is its name."""
    fields: dict[str, Any]

    @property
    def command(self) -> list[str]:
        command, args = self.fields.get("command"), self.fields.get("args")
        if nested := _mapping(command):  # Zed's earlier form.
            command, args = nested.get("path"), nested.get("args")
        words = command if isinstance(command, list) else [command]
        return [w for w in words + (args if isinstance(args, list) else []) if isinstance(w, str)]

    @property
    def environment(self) -> dict[str, Any]:
        return _mapping(self.fields.get("env") or self.fields.get("environment"))

    @property
    def address(self) -> Address | None:
        url = self.fields.get("url") or self.fields.get("serverUrl") or self.fields.get("httpUrl")
        if not (isinstance(url, str) and _LOCAL_ENDPOINT.fullmatch(url)):
            return None
        headers = _mapping(self.fields.get("headers") or self.fields.get("http_headers"))
        return Address(url, str(headers.get("Authorization", "")).removeprefix("Bearer "))

    @property
    def switched_off(self) -> bool:
        return self.fields.get("enabled") is False or self.fields.get("disabled") is True

    @property
    def owner(self) -> Owner:
        command = self.command
        if _NPM_PACKAGE.search(" ".join(command).replace("\\", "/")):
            return Owner.NPM
        if alias := next((word for word in command if _program(word) == _SERVER_ALIAS), None):
            if _program(command[0]) in _PYTHON_RUNNERS or _is_python_script(alias):
                return Owner.BY_HAND
            if _program(command[0]) in {_SERVER_ALIAS, *_WRAPPERS}:
                return Owner.NPM
        if self.keys[1:] != (SERVER_NAME,):
            return Owner.OTHER
        if len(command) >= 2 and is_mnemo_program(command[-2]) and command[-1] == "stdio":
            written = len(command) == 2 and Path(command[0]).is_absolute()
            return Owner.MNEMO if written else Owner.BY_HAND
        if self.address:
            return Owner.MNEMO if self.address.token else Owner.BY_HAND
        return Owner.OTHER


def writer(path: Path) -> ModuleType:
    return toml if path.suffix == ".toml" else jsonc


def read_entries(client: Client, text: str) -> Iterator[Entry]:
    """The file's servers, with those that Claude Code keeps for single projects."""
    data = writer(client.file).parse(text)
    if not isinstance(data.get(client.section, {}), dict):
        raise ValueError(f'"{client.section}" is not a table of servers')
    places: dict[tuple[str, ...], object] = {(): data}
    places |= {("projects", name): part for name, part in _mapping(data.get("projects")).items()}
    for keys, place in places.items():
        for name, fields in _mapping(_mapping(place).get(client.section)).items():
            yield Entry((*keys, client.section, name), _mapping(fields))


def new_entry(client: Client, home: Home, *, http: bool) -> Entry:
    keys = (client.section, SERVER_NAME)
    if not http:
        program = str(lasting_program())
        fields = {**client.stdio_fields, "command": [program, "stdio"]}
        if not client.command_is_list:
            fields |= {"command": program, "args": ["stdio"]}
        if environment := home_environment(home):
            fields[client.env_key] = environment
        return Entry(keys, fields)
    if client.http_fields is None:
        raise MnemoError(f"{client.title} cannot use HTTP. Connect it without that option.")
    if (address := running_endpoint(home)) is None:
        raise MnemoError("Connecting over HTTP needs Mnemo's address and token. Start Mnemo first.")
    headers = {"Authorization": f"Bearer {address.token}"}
    return Entry(
        keys, {**client.http_fields, client.url_key: address.url, client.headers_key: headers}
    )


def add_entry(client: Client, text: str, entry: Entry) -> str:
    """Write `entry`, keeping what the user added to an earlier one."""
    old = next((found for found in read_entries(client, text) if found.keys == entry.keys), None)
    fields = dict(entry.fields)
    if old and old.fields:
        if old.owner is Owner.OTHER:
            raise ValueError(f'another server is named "{SERVER_NAME}"; rename or remove it')
        variables = {name: value for name, value in old.environment.items() if name != "MNEMO_HOME"}
        if variables and entry.command:
            fields[client.env_key] = variables | entry.environment
        fields |= {key: value for key, value in old.fields.items() if key not in _DECIDED_FIELDS}
        if fields == old.fields:
            return text
    return str(writer(client.file).put(text, entry.keys, fields))


def remove_entries(client: Client, text: str, original: str, doomed: list[Entry]) -> str:
    """Remove entries, and their section if it is now empty and `original` had none."""
    form = writer(client.file)
    for entry in doomed:
        text = form.remove(text, entry.keys)
    emptied = doomed and not form.parse(text).get(client.section)
    if emptied and client.section not in form.parse(original):
        text = form.remove(text, [client.section])
    return text

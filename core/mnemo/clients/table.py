"""The assistants that Mnemo can connect: where each keeps its servers, and in what words."""

import os
import shutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from mnemo.errors import MnemoError


@dataclass(frozen=True)
class Client:
    name: str
    title: str
    files: tuple[Path, ...]
    """The files that it may read servers from, the usual one first."""
    folder: Path | None = None
    """A sign that it is installed, where its file lies directly in the home folder."""
    program: str | None = None
    section: str = "mcpServers"
    stdio_fields: Mapping[str, object] = field(default_factory=dict)
    http_fields: Mapping[str, object] | None = field(default_factory=dict)
    """None when it can only start commands."""
    command_is_list: bool = False
    env_key: str = "env"
    url_key: str = "url"
    headers_key: str = "headers"
    hook_file: Path | None = None
    prompt_event: str = "UserPromptSubmit"
    rules_files: tuple[Path, ...] = ()
    aliases: tuple[str, ...] = ()
    """How its name starts in MCP, where that is not `name`."""

    def goes_by(self, caller: str) -> bool:
        return caller.lower().startswith((self.name, *self.aliases))

    @property
    def uses_plugin(self) -> bool:
        return self.hook_file is not None and self.hook_file.suffix == ".js"

    @property
    def file(self) -> Path:
        """The one that gets Mnemo's entry."""
        return min(self.files, key=lambda path: (not _exists(path), not _exists(path.parent)))

    @property
    def rules_file(self) -> Path | None:
        return self.rules_files[0] if self.rules_files else None

    @property
    def found(self) -> bool:
        signs = [*self.files, self.folder or self.file.parent]
        return any(map(_exists, signs)) or bool(self.program and shutil.which(self.program))


def _exists(path: Path) -> bool:
    return os.access(path, os.F_OK)  # Path.exists raises below a folder that may not be read.


def _folder(variable: str, default: Path) -> Path:
    return Path(os.environ.get(variable) or default).expanduser().absolute()


def _xdg_config() -> Path:
    return _folder("XDG_CONFIG_HOME", Path.home() / ".config")


def _app_config(*, macos: str = "Library/Application Support") -> Path:
    if sys.platform == "win32":
        return _folder("APPDATA", Path.home() / "AppData/Roaming")
    return Path.home() / macos if sys.platform == "darwin" else _xdg_config()


def _claude_code() -> Client:
    folder = _folder("CLAUDE_CONFIG_DIR", Path.home() / ".claude")
    file = folder / ".config.json"  # An early name, which still wins where it exists.
    if not _exists(file):
        file = _folder("CLAUDE_CONFIG_DIR", Path.home()) / ".claude.json"
    return Client(
        "claude-code",
        "Claude Code",
        (file,),
        folder=folder,
        program="claude",
        stdio_fields={"type": "stdio"},
        http_fields={"type": "http"},
        hook_file=folder / "settings.json",
        rules_files=(folder / "CLAUDE.md",),
    )


def _claude_desktop() -> Client:
    folders = [_app_config()]
    if sys.platform == "win32":  # The MSIX package has a private copy of AppData.
        packages = _folder("LOCALAPPDATA", Path.home() / "AppData/Local") / "Packages"
        folders[:0] = sorted(packages.glob("Claude_*/LocalCache/Roaming"))
    files = tuple(folder / "Claude/claude_desktop_config.json" for folder in folders)
    return Client(
        "claude-desktop", "Claude Desktop", files, http_fields=None, aliases=("claude-ai",)
    )


def _codex() -> Client:
    folder = _folder("CODEX_HOME", Path.home() / ".codex")
    return Client(
        "codex",
        "Codex",
        (folder / "config.toml",),
        program="codex",
        section="mcp_servers",
        headers_key="http_headers",
        hook_file=folder / "hooks.json",
        rules_files=(*filter(_exists, [folder / "AGENTS.override.md"]), folder / "AGENTS.md"),
    )


def _cursor() -> Client:
    return Client(
        "cursor",
        "Cursor",
        (Path.home() / ".cursor/mcp.json",),
        program="cursor",
        stdio_fields={"type": "stdio"},
    )


def _vscode() -> Client:
    return Client(
        "vscode",
        "VS Code",
        (_app_config() / "Code/User/mcp.json",),
        program="code",
        section="servers",
        aliases=("visual studio code",),
        stdio_fields={"type": "stdio"},
        http_fields={"type": "http"},
    )


def _gemini() -> Client:
    folder = _folder("GEMINI_CLI_HOME", Path.home()) / ".gemini"
    return Client(
        "gemini",
        "Gemini CLI",
        (folder / "settings.json",),
        program="gemini",
        http_fields={"type": "http"},
        hook_file=folder / "settings.json",
        prompt_event="BeforeAgent",
        rules_files=(folder / "GEMINI.md",),
    )


def _windsurf() -> Client:
    old = Path.home() / ".codeium/windsurf/mcp_config.json"
    new = _app_config(macos=".config") / "devin/mcp_config.json"
    if _exists(new.parent):  # Windsurf was renamed Devin Desktop, which still imports the old file.
        renamed = Client("windsurf", "Devin Desktop", (new, old), http_fields={"transport": "http"})
        if renamed.file == new:
            return renamed
    return Client("windsurf", "Windsurf", (old,), program="windsurf", url_key="serverUrl")


def _zed() -> Client:
    folder = _app_config(macos=".config") / ("Zed" if sys.platform == "win32" else "zed")
    return Client("zed", "Zed", (folder / "settings.json",), section="context_servers")


def _opencode() -> Client:
    names = ("opencode.json", "opencode.jsonc", "config.json")
    return Client(
        "opencode",
        "OpenCode",
        tuple(_xdg_config() / "opencode" / name for name in names),
        program="opencode",
        section="mcp",
        stdio_fields={"type": "local"},
        http_fields={"type": "remote", "oauth": False},
        command_is_list=True,
        env_key="environment",
        hook_file=_xdg_config() / "opencode/plugins/mnemo.js",
    )


def all_clients() -> list[Client]:
    """Every supported assistant, with its paths as the environment and the disk now give them."""
    return [
        _claude_code(),
        _claude_desktop(),
        _codex(),
        _cursor(),
        _vscode(),
        _gemini(),
        _windsurf(),
        _zed(),
        _opencode(),
    ]


def client_named(name: str) -> Client:
    clients = {client.name: client for client in all_clients()}
    if name.lower() not in clients:
        raise MnemoError(f"Unknown assistant: {name}. Choose from {', '.join(clients)}.")
    return clients[name.lower()]

"""Whether and where this computer syncs. It is a file of its own, so no backup holds the key."""

from dataclasses import dataclass, field
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from mnemo.errors import MnemoError
from mnemo.files import write_atomically
from mnemo.home import Home
from mnemo.store import state, sync_state
from mnemo.store.connection import plain_errors
from mnemo.workspace import Workspace

RESTORED = (
    "Sync is paused, because a backup was restored. Resuming merges the later changes back in, "
    "and reverts nothing on your other computers: run `mnemo sync resume`, or use Settings."
)
FAILING_AFTER_S = 300


@dataclass(frozen=True)
class Setup:
    folder: str
    key: str = field(repr=False)
    computer: str
    writer: str
    """Random. It names this computer's files."""
    epoch: str
    """The store's, which a restore changes."""
    exchanged_at: float | None = None
    error: str | None = None
    failing_since: float | None = None


@dataclass(frozen=True)
class Computer:
    name: str
    last_wrote: float
    here: bool


@dataclass(frozen=True)
class SyncStatus:
    setup: Setup
    paused: str | None
    """Why."""
    computers: list[Computer]
    keeps_failing: bool


@dataclass
class Exchanged:
    sent: int = 0
    """Files."""
    received: int = 0
    """Facts."""
    unreadable: dict[str, str] = field(default_factory=dict)
    """Why, by file."""


_SETUP = TypeAdapter(Setup)


def path_of(home: Home) -> Path:
    return home.path / "sync.json"


def load(home: Home) -> Setup | None:
    with plain_errors(path_of(home)):
        try:
            return _SETUP.validate_json(path_of(home).read_bytes())
        except FileNotFoundError:
            return None
        except ValidationError:
            raise MnemoError(
                f"{path_of(home)} is damaged. Run `mnemo sync stop`, then start again with the key."
            ) from None


def save(home: Home, setup: Setup) -> None:
    with plain_errors(path_of(home)):
        write_atomically(path_of(home), _SETUP.dump_json(setup, indent=2))


def status(space: Workspace) -> SyncStatus | None:
    """None while sync is off. It does not look at the folder, which may be slow."""
    if not (setup := load(space.home)):
        return None
    with space.database.read() as db:
        paused = RESTORED if state.read(db).epoch != setup.epoch else None
        headers = sorted(sync_state.headers(db).values(), key=lambda header: header.at)
    latest = {header.writer: header for header in headers}.values()
    computers = [Computer(one.computer, one.at, one.writer == setup.writer) for one in latest]
    failing_for = abs(space.clock() - (setup.failing_since or space.clock()))
    return SyncStatus(setup, paused, computers, failing_for >= FAILING_AFTER_S)

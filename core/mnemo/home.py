"""The data folder and the files in it."""

import os
from dataclasses import dataclass
from pathlib import Path

from mnemo.errors import MnemoError

OWNER_ONLY = 0o700


@dataclass(frozen=True)
class Home:
    path: Path

    @classmethod
    def from_environment(cls) -> "Home":
        return cls(Path(os.environ.get("MNEMO_HOME") or "~/.mnemo").expanduser().absolute())

    def create(self) -> None:
        """Make the folder, and close one that the npm server left open to other users."""
        try:
            self.path.mkdir(OWNER_ONLY, parents=True, exist_ok=True)
            mode = self.path.stat().st_mode
            if os.name == "posix" and mode & 0o077:
                self.path.chmod(mode & OWNER_ONLY)
        except OSError as error:
            raise MnemoError(f"Cannot use the data folder {self.path}: {error.strerror}") from error

    @property
    def database(self) -> Path:
        return self.path / "facts.db"

    @property
    def settings(self) -> Path:
        return self.path / "settings.json"

    @property
    def endpoint(self) -> Path:
        return self.path / "endpoint.json"

    @property
    def token(self) -> Path:
        return self.path / "token"

    @property
    def lock(self) -> Path:
        return self.path / "app.lock"

    @property
    def migration_lock(self) -> Path:
        """Held while the store's file is created, migrated or replaced."""
        return self.path / "migration.lock"

    @property
    def backups(self) -> Path:
        return self.path / "backups"

    @property
    def logs(self) -> Path:
        return self.path / "logs"

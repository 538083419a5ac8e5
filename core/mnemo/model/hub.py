"""The pinned model, and its download from Hugging Face.

huggingface_hub starts a file again when the process that was fetching it has died, and processes
that assistants start die often. So the download is a plain ranged GET, continued from whatever is
on disk and trusted only for its SHA-256.
"""

import hashlib
import os
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from http import HTTPStatus
from pathlib import Path
from typing import TYPE_CHECKING

from mnemo.errors import CancelledError, MnemoError
from mnemo.model.folder import CONFIG, PIECES, WEIGHTS

if TYPE_CHECKING:
    import httpx2

DEFAULT_ENDPOINT = "https://huggingface.co"
SILENCE_SECONDS = 60
CONNECT_SECONDS = 15
REPORT_SECONDS = 0.1


@dataclass(frozen=True)
class PinnedFile:
    name: str
    size: int
    sha256: str


@dataclass(frozen=True)
class Release:
    repository: str
    revision: str
    files: tuple[PinnedFile, ...]

    @property
    def size(self) -> int:
        return sum(file.size for file in self.files)

    def received(self, folder: Path) -> int:
        """How many bytes have arrived, whichever process is fetching them."""
        return sum(min(_size(folder / file.name), file.size) for file in self.files)


RELEASE = Release(
    "sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2",
    "e8f8c211226b894fcb81acc59f3b34ba3efd5f42",
    (
        PinnedFile(CONFIG, 645, "6300193cb75e01cf80c96decef7187dfb33094d97cc1490b7ead6ff134476e4e"),
        PinnedFile(
            PIECES, 5_069_051, "cfc8146abe2a0488e9e2a0c56de7952f7c11ab059eca145a0a727afce0db2865"
        ),
        PinnedFile(
            WEIGHTS, 470_641_600, "eaa086f0ffee582aeb45b36e34cdd1fe2d6de2bef61f8a559a1bbc9bd955917b"
        ),
    ),
)


def download(release: Release, folder: Path, report: Callable[[], None]) -> None:
    """Complete and verify the release's files in `folder`, which no other process is writing."""
    import httpx2

    endpoint = (os.environ.get("HF_ENDPOINT") or DEFAULT_ENDPOINT).rstrip("/")
    try:
        with httpx2.Client(
            base_url=f"{endpoint}/{release.repository}/resolve/{release.revision}/",
            headers={"Accept-Encoding": "identity"},
            timeout=httpx2.Timeout(SILENCE_SECONDS, connect=CONNECT_SECONDS),
            follow_redirects=True,
        ) as client:
            for file in release.files:
                _obtain(client, file, folder / file.name, report)
                report()
    except CancelledError:
        raise
    # The last two come from a proxy setting that cannot be used.
    except (httpx2.HTTPError, httpx2.InvalidURL, MnemoError, ValueError, ImportError) as error:
        raise MnemoError(
            f"Cannot download the model: {str(error).rstrip('.')}. Check the connection and any"
            " proxy, or set HF_ENDPOINT to a mirror of Hugging Face."
        ) from error


def _obtain(
    client: "httpx2.Client", file: PinnedFile, path: Path, report: Callable[[], None]
) -> None:
    # What an earlier process left may be the fault, so then there is a second try from nothing.
    for _ in range(2 if _size(path) else 1):
        _complete(client, file, path, report)
        with path.open("rb") as received:
            if hashlib.file_digest(received, "sha256").hexdigest() == file.sha256:
                return
        path.unlink()
    raise MnemoError(f"{file.name} from {client.base_url.host} fails its SHA-256 check")


def _complete(
    client: "httpx2.Client", file: PinnedFile, path: Path, report: Callable[[], None]
) -> None:
    """Ask for the rest of the file for as long as asking brings more of it."""
    import httpx2

    while (before := _size(path)) < file.size:
        try:
            _receive(client, file, path, report)
        except httpx2.TransportError as error:
            if _size(path) <= before:
                raise MnemoError(f"no {file.name} from {client.base_url.host} ({error})") from error
        if _size(path) <= before:
            return


def _receive(
    client: "httpx2.Client", file: PinnedFile, path: Path, report: Callable[[], None]
) -> None:
    start = _size(path)
    headers = {"Range": f"bytes={start}-"} if start else {}
    with client.stream("GET", file.name, headers=headers) as response:
        if response.status_code == HTTPStatus.REQUESTED_RANGE_NOT_SATISFIABLE:
            return
        if not response.is_success:
            status = f"{response.status_code} {response.reason_phrase}"
            raise MnemoError(f"{client.base_url.host} answered {status} for {file.name}")
        resumed = response.status_code == HTTPStatus.PARTIAL_CONTENT
        if not resumed and response.headers.get("Content-Length") not in (None, str(file.size)):
            # A sign-in page, say. It must not replace what has arrived so far.
            raise MnemoError(f"{client.base_url.host} sent something other than {file.name}")
        next_report = 0.0
        with path.open("ab" if resumed else "wb") as output:
            for block in response.iter_bytes():
                output.write(block)
                output.flush()
                if output.tell() > file.size:
                    return
                if time.monotonic() >= next_report:
                    report()
                    next_report = time.monotonic() + REPORT_SECONDS


def _size(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_size
    return 0

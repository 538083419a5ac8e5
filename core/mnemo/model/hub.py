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
from mnemo.model.folder import CONFIG, TOKENIZER, WEIGHTS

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
    "ibm-granite/granite-embedding-97m-multilingual-r2",
    "d0638e6c9b1f30388df3fd3187951b547c422883",
    (
        PinnedFile(
            CONFIG, 1_216, "de948b0bdc6f356afad7a84b276d8dd7e7fe10fb9add1bb5e610621c28e41ebc"
        ),
        PinnedFile(
            TOKENIZER,
            25_301_672,
            "4f2842d568e2724370aec203652a42ac783c7937f8347a1a2cc7506d71f1582f",
        ),
        PinnedFile(
            WEIGHTS, 194_889_568, "f3ea88b230492811046145513710e76b4cc8c2ad49e8708da0e7247e548903be"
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

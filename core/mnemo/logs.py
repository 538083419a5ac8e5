"""The app's rotating log. It holds events and errors, never the text of a fact or a query."""

import logging
import sys
from logging.handlers import RotatingFileHandler

from mnemo.errors import MnemoError
from mnemo.home import OWNER_ONLY, Home

LOG_BYTES = 1_000_000
OLD_LOGS = 3


def start_logging(home: Home) -> None:
    """Only the holder of the app's lock calls this: rotation is unsafe between processes."""
    try:
        home.logs.mkdir(OWNER_ONLY, exist_ok=True)
        file = RotatingFileHandler(home.logs / "mnemo.log", "a", LOG_BYTES, OLD_LOGS, "utf-8")
    except OSError as error:
        raise MnemoError(f"Cannot write the log in {home.logs}: {error.strerror}") from error
    handlers: list[logging.Handler] = [file]
    if sys.stderr:  # A windowed program has none.
        handlers.append(logging.StreamHandler())
    logging.basicConfig(
        format="%(asctime)s %(levelname)s %(name)s: %(message)s", handlers=handlers, force=True
    )
    logging.getLogger("mnemo").setLevel(logging.INFO)
    logging.getLogger("apscheduler").setLevel(logging.ERROR)  # It warns of every skipped turn.

"""Process-wide switches, read and set by the entry points."""

import os


def debugging() -> bool:
    return os.environ.get("MNEMO_DEBUG", "").lower() in ("1", "true")


def limit_threads() -> None:
    """Before numpy loads: our matrices are small, and its idle threads would only spin."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

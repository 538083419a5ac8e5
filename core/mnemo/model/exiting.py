"""Keeping the interpreter alive while a thread is inside the model's C++ libraries.

An exiting Python ends a daemon thread wherever it next asks for the GIL, and inside onnxruntime
that aborts the process. So exit waits for the calls under way, and later ones end their thread.
"""

import atexit
import threading
from collections.abc import Iterator
from contextlib import contextmanager

_changed = threading.Condition()
_calls = 0
_exiting = False


@contextmanager
def delaying_exit() -> Iterator[None]:
    global _calls
    with _changed:
        if _exiting and threading.current_thread() is not threading.main_thread():
            raise SystemExit
        _calls += 1
    try:
        yield
    finally:
        with _changed:
            _calls -= 1
            _changed.notify()


@atexit.register
def _wait_for_calls() -> None:
    global _exiting
    with _changed:
        _exiting = True
        _changed.wait_for(lambda: not _calls)

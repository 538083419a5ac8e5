"""The result cache, and the figures that MNEMO_DEBUG asks for."""

import threading
from collections.abc import Hashable
from dataclasses import dataclass

from mnemo.search.hits import Found

LIFETIME_S = 60
CAPACITY = 128


class Cache:
    """Entries belong to one revision of the store, which any process's write ends."""

    def __init__(self) -> None:
        self._lock = threading.Lock()
        self._revision: Hashable = None
        self._entries: dict[Hashable, tuple[float, Found]] = {}

    def get(self, key: Hashable, revision: Hashable, now: float) -> Found | None:
        with self._lock:
            at, found = self._entries.get(key, (0.0, None))
            return found if revision == self._revision and 0 <= now - at < LIFETIME_S else None

    def put(self, key: Hashable, revision: Hashable, now: float, found: Found) -> None:
        with self._lock:
            if revision != self._revision:
                self._revision, self._entries = revision, {}
            if len(self._entries) >= CAPACITY:
                del self._entries[next(iter(self._entries))]
            self._entries[key] = (now, found)


@dataclass
class Metrics:
    hits: int = 0
    misses: int = 0
    hit_ms: float = 0.0
    miss_ms: float = 0.0

    def record(self, ms: float, *, cached: bool) -> None:
        if cached:
            self.hits, self.hit_ms = self.hits + 1, self.hit_ms + ms
        else:
            self.misses, self.miss_ms = self.misses + 1, self.miss_ms + ms

    @property
    def average_ms(self) -> float:
        return (self.hit_ms + self.miss_ms) / max(1, self.hits + self.misses)

    @property
    def saved_ms(self) -> float:
        return max(0.0, self.hits * self.miss_ms / max(1, self.misses) - self.hit_ms)

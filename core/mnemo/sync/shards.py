"""A shard: a sixty-fourth of the facts, as a Yrs map from keys to flat JSON.

A key is written once, so no write can replace another. Only `use` keys are rewritten, each by one
computer, and changes from which an erased fork's words have been taken. Erasing deletes a fact's
keys, which takes their text out of the state, and leaves a marker.

    UUID/change/ID   UUID/born   UUID/alias/UUID   UUID/fork/UUID   UUID/decision/DIGEST
    UUID/use/WRITER  UUID/erased/DIGEST            projects/DIGEST (in the first shard)
"""

import json
import zlib
from collections import defaultdict
from collections.abc import Iterable, Mapping
from dataclasses import asdict, dataclass, replace
from typing import Any

from pycrdt import Doc, Map
from pydantic import TypeAdapter

from mnemo.facts import Fact
from mnemo.merge.records import Decision, Record, Use, project_keys, with_projects
from mnemo.merge.rules import state_of
from mnemo.store import history
from mnemo.store.history import Change
from mnemo.store.identities import BLANK, Erasure, Fork, derived
from mnemo.store.projects import Portable, Shared

SHARDS = 64
PROJECTS = "projects"
_BORN = ("created_at", "source_kind", "source_name", "source_place", "sliced_tags")
_CHANGE = ("at", "cause", "client", "fields", "actor", "computer", "unseen", "parents", "state")
_SHARED = TypeAdapter(Shared)


@dataclass(frozen=True)
class Sender:
    writer: str
    computer: str
    is_first: bool
    """It sends all that it has: what is no news to it is none to the others."""


def shard_of(uuid: str) -> int:
    return zlib.crc32(uuid.encode()) % SHARDS


def _text(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _sent(change: Change, record: Record, sender: Sender) -> str:
    """A project is spelled out where its key stands."""
    is_news = change.actor == "person" and change.cause in history.REVIEWED and not sender.is_first
    unseen = change.unseen or (is_news and not change.computer and record.fact.origin != "handoff")
    change = replace(change, computer=change.computer or sender.computer, unseen=unseen)
    change = with_projects(change, lambda key: key and _text(vars(record.projects[key])))
    return _text({name: getattr(change, name) for name in _CHANGE})


def _received(change_id: str, text: str) -> Change:
    values = json.loads(text)
    values |= {"parents": tuple(values["parents"]), "trust": values["state"]["trust"]}
    return Change(0, 0, change_id=change_id, **values)


def _covers(known: Use, use: Use) -> bool:
    return (
        use.decay_from <= known.decay_from
        and use.drift <= known.drift
        and use.retrievals <= known.retrievals
        and use.helpful <= known.helpful
        and (use.idle_from or 0) <= (known.idle_from or 0)
    )


class Shard:
    def __init__(self, number: int, packed: bytes) -> None:
        self._number = number
        self._doc: Doc[Any] = Doc()  # A random client id: two writers with one would lose writes.
        self._map: Map[str] = self._doc.get("facts", type=Map)
        self._values: dict[str, str] = {}
        self._by_uuid: defaultdict[str, dict[str, str]] = defaultdict(dict)
        self.changed = self.purged = False
        if packed:
            self._apply([packed])

    def packed(self) -> bytes:
        return zlib.compress(self._doc.get_update(), 3)

    def _apply(self, states: Iterable[bytes]) -> None:
        for packed in states:
            self._doc.apply_update(zlib.decompress(packed))
        self._values = json.loads(str(self._map))  # Several times as fast as to_py.
        self._by_uuid.clear()
        for key, value in self._values.items():
            uuid, _, rest = key.partition("/")
            self._by_uuid[uuid][rest] = value

    def receive(self, states: Iterable[bytes]) -> set[str]:
        """Returns the UUIDs of which there is news."""
        if not (states := list(states)):
            return set()
        before = self._values
        self._apply(states)
        for uuid in self._differing(before):
            self._purge(uuid)
        self.changed |= self._values != before
        self.purged |= bool(before.keys() - self._values.keys())
        return self._differing(before)

    def _differing(self, before: Mapping[str, str]) -> set[str]:
        entries = self._values.items()
        return {key.partition("/")[0] for key, text in entries if before.get(key) != text}

    def _of_kind(self, uuid: str, kind: str) -> dict[str, str]:
        entries = self._by_uuid[uuid].items()
        return {key[len(kind) + 1 :]: text for key, text in entries if key.startswith(f"{kind}/")}

    def _write(self, uuid: str, entries: Mapping[str, str]) -> None:
        for key, text in entries.items():
            self._map[f"{uuid}/{key}"] = self._values[f"{uuid}/{key}"] = text
        self._by_uuid[uuid] |= entries
        self.changed |= bool(entries)

    def _purge(self, uuid: str) -> None:
        if self._of_kind(uuid, "erased"):
            for key in [key for key in self._by_uuid[uuid] if not key.startswith("erased/")]:
                del self._map[f"{uuid}/{key}"], self._values[f"{uuid}/{key}"]
                del self._by_uuid[uuid][key]
                self.purged = True

    def _add(self, uuid: str, entries: Mapping[str, str]) -> None:
        self._write(uuid, {k: text for k, text in entries.items() if k not in self._by_uuid[uuid]})

    def send(self, records: Iterable[Record], sender: Sender) -> None:
        with self._doc.transaction():
            for record in records:
                self._blank(record, sender)
                uuid = record.fact.uuid
                if shard_of(uuid) == self._number and not self._of_kind(uuid, "erased"):
                    self._send(record, sender)
                    self._send_use(record, sender.writer)

    def _blank(self, record: Record, sender: Sender) -> None:
        for change in (one for one in record.shared if state_of(one)["content"] == BLANK):
            key = f"change/{change.change_id}"
            for uuid in record.uuids:
                text = self._by_uuid[uuid].get(key)
                if text and json.loads(text)["state"]["content"] != BLANK:
                    self._write(uuid, {key: _sent(change, record, sender)})
                    self.purged = True

    def _send(self, record: Record, sender: Sender) -> None:
        """A fact's whole history goes under one UUID, so no change arrives before its parent."""
        uuid, has = record.fact.uuid, self._by_uuid[record.fact.uuid]
        entries = {
            f"change/{change.change_id}": _sent(change, record, sender)
            for change in record.shared
            if f"change/{change.change_id}" not in has
        }
        entries["born"] = _text({name: getattr(record.fact, name) for name in _BORN})
        entries |= {f"alias/{alias}": "" for alias in record.aliases}
        entries |= {f"fork/{name}": _text(vars(fork)) for name, fork in record.forks.items()}
        decisions = (_text(vars(decision)) for decision in record.decisions)
        entries |= {f"decision/{derived(text)}": text for text in decisions}
        self._add(uuid, entries)

    def _send_use(self, record: Record, writer: str) -> None:
        """Only if the shard does not say as much already, or says more of us than is still true."""
        uuid, use = record.fact.uuid, record.use
        own = self._by_uuid[uuid].get(f"use/{writer}")
        overstated = own and json.loads(own)["drift"] > use.drift
        known = self.uses(uuid) or [record.unused]
        if overstated or not any(_covers(one, use) for one in known):
            self._write(uuid, {f"use/{writer}": _text(vars(use))})

    def send_erasure(self, erasure: Erasure) -> None:
        spared = " ".join(erasure.spared)
        self._add(erasure.uuid, {f"erased/{derived(spared)}": spared})
        self._purge(erasure.uuid)

    def send_projects(self, decided: Iterable[Shared]) -> None:
        texts = (_text(asdict(one)) for one in decided)
        self._add(PROJECTS, {derived(text): text for text in texts})

    def projects(self) -> list[Shared]:
        decided = map(_SHARED.validate_json, sorted(self._by_uuid[PROJECTS].values()))
        return sorted(decided, key=lambda one: one.version)

    def erasures(self, uuid: str) -> list[Erasure]:
        return [
            Erasure(uuid, tuple(text.split())) for text in self._of_kind(uuid, "erased").values()
        ]

    def uses(self, uuid: str, but: str | None = None) -> list[Use]:
        texts = self._of_kind(uuid, "use").items()
        return [Use(**json.loads(text)) for writer, text in texts if writer != but]

    def record(self, uuid: str) -> Record | None:
        changes = [_received(*entry) for entry in self._of_kind(uuid, "change").items()]
        if not changes:
            return None
        keys = set().union(*map(project_keys, changes))
        return Record(
            Fact(0, uuid, "", **json.loads(self._by_uuid[uuid]["born"])),
            changes,
            aliases=list(self._of_kind(uuid, "alias")),
            projects={key: Portable(**json.loads(key)) for key in keys},
            decisions=[Decision(**json.loads(t)) for t in self._of_kind(uuid, "decision").values()],
            forks={name: Fork(**json.loads(t)) for name, t in self._of_kind(uuid, "fork").items()},
        )

"""One exchange with the folder: read what is new there, merge it, and write our own files.

Each computer writes only its own files, and each of those holds a shard's whole state, so any
file may be late, lost, repeated or renamed. A shard is stored only after its news are in the
store, and the marks only after all shards, so an exchange that is cut short is simply repeated.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, replace

from mnemo.facts import DAY, Caller, Progress
from mnemo.merge import applying
from mnemo.merge.records import Record, Use, record_of
from mnemo.merge.rules import derived
from mnemo.project import on_disk
from mnemo.store import facts, identities, projects, state, sync_state
from mnemo.store.identities import Erasure
from mnemo.store.projects import Shared
from mnemo.store.sync_state import Header
from mnemo.sync import envelope, folder
from mnemo.sync.envelope import Opened, UnreadableError
from mnemo.sync.folder import Folder
from mnemo.sync.key import Key
from mnemo.sync.setup import Exchanged, Setup
from mnemo.sync.shards import PROJECTS, SHARDS, Sender, Shard, shard_of
from mnemo.workspace import Transaction, Workspace
from mnemo.write import erasing, indexing, transactions

SYNC = Caller("sync", actor="rule")
PATIENCE_S = 3_600
"""Equal texts are united once a writer's files have all come, or after this long. Before that,
one of the two may be a fact whose removal or edit is still on its way."""


@dataclass
class _Outgoing:
    facts: defaultdict[int, list[int]]
    erasures: defaultdict[int, list[Erasure]]
    projects: list[Shared]
    marks: dict[str, float]

    @property
    def shards(self) -> set[int]:
        return {*self.facts, *self.erasures, *([0] if self.projects else [])}


def read_files(
    place: Folder, key: Key, names: Sequence[str]
) -> dict[str, Opened | UnreadableError | None]:
    """None for a file that is not Mnemo's. One from a newer Mnemo raises."""
    found: dict[str, Opened | UnreadableError | None] = {}
    for name, data in place.read(names).items():
        try:
            found[name] = data if isinstance(data, UnreadableError) else envelope.unseal(key, data)
        except UnreadableError as error:
            found[name] = error
        if isinstance(found[name], UnreadableError) and not folder.is_expected(name):
            found[name] = None if isinstance(data, bytes) else found[name]
    return found


class Exchange:
    def __init__(self, space: Workspace, setup: Setup, progress: Progress, *, asked: bool) -> None:
        self._space, self._setup, self._progress, self._asked = space, setup, progress, asked
        self._key, self._folder = Key.parse(setup.key), Folder(on_disk(setup.folder))
        self._result = Exchanged()
        self._arrived: set[int] = set()
        with space.snapshot() as db:
            self._marks = sync_state.marks(db)
        self._sender = Sender(setup.writer, setup.computer, "history" not in self._marks)

    def run(self) -> Exchanged:
        listing = self._folder.listing()
        incoming = self._incoming(listing)
        self._exchange(incoming, listing)
        if incoming or self._marks.get("twins"):
            erasing.receive(self._space, ())
            self._unite_twins()
            self._exchange({}, listing)  # Merging makes changes of its own.
        self._write_files(listing)
        transactions.catch_up(self._space, self._arrived)
        return self._result

    def _own_name(self, shard: int) -> str:
        return folder.file_name(self._setup.writer, shard)

    def _incoming(self, listing: dict[str, str]) -> dict[int, dict[str, Opened]]:
        with self._space.database.read() as db:
            read = sync_state.signatures(db)
        changed = [name for name, signature in listing.items() if read.get(name) != signature]
        incoming: defaultdict[int, dict[str, Opened]] = defaultdict(dict)
        strangers = []
        for name, opened in read_files(self._folder, self._key, changed).items():
            if opened is None:
                strangers.append(name)
            elif isinstance(opened, Opened):
                incoming[opened.header.shard][name] = opened
            else:
                self._result.unreadable[name] = str(opened)
        if strangers or read.keys() - listing.keys():
            with self._space.database.write() as db:
                for name in strangers:
                    sync_state.mark_read(db, name, listing[name], None)
                for name in read.keys() - listing.keys():
                    sync_state.forget(db, name)
        return incoming

    def _outgoing(self) -> _Outgoing:
        marks, now = self._marks, self._space.clock()
        out = _Outgoing(defaultdict(list), defaultdict(list), [], {})
        with self._space.database.read() as db:
            if "history" in marks:
                changed = sync_state.changed_facts(db, marks["history"], marks["decisions"])
            else:
                changed = sync_state.all_facts(db)
            used_at = marks.get("use", 0.0)
            if self._asked or not 0 <= now - used_at < DAY:
                used = sync_state.used_facts(db, used_at if used_at <= now else 0)
                changed |= used
                out.marks |= {"use": now} if used or "use" not in marks else {}
            erased = identities.erasures(db, marks.get("erased", 0))
            decided = [one for one in projects.shared(db) if one.version]
            digest = int(derived(*map(repr, decided))[:12], 16)
            out.projects = decided if digest != marks.get(PROJECTS) else []
            for fact_id, uuid in changed.items():
                out.facts[shard_of(uuid)].append(fact_id)
            for erasure in erased:
                out.erasures[shard_of(erasure.uuid)].append(erasure)
            if out.shards or "history" not in marks:
                out.marks |= {"history": sync_state.last_change(db), "decisions": state.clock(db)}
                out.marks |= {"erased": identities.last_erasure(db), PROJECTS: digest}
        return out

    def _exchange(self, incoming: dict[int, dict[str, Opened]], listing: dict[str, str]) -> None:
        out = self._outgoing()
        with self._space.database.read() as db:
            stored = sync_state.generations(db)
        generations = [stored.get(number, 0) for number in range(SHARDS)]
        for opened in (one for files in incoming.values() for one in files.values()):
            if opened.header.writer == self._setup.writer:
                generations = list(map(max, generations, opened.header.generations))
        if out.shards and not incoming and not self._sender.is_first:
            out = self._without_repeats(out)
        # Each file announces all that this exchange sends, so a reader can tell what is missing.
        generations = [count + (number in out.shards) for number, count in enumerate(generations)]
        numbers = sorted(out.shards | incoming.keys())
        for done, number in enumerate(numbers):
            self._progress(done, len(numbers))
            files = incoming.get(number, {})
            shard = self._load(number)
            self._receive(shard, files)
            self._send(shard, number, out)
            self._store(shard, number, generations, files, listing, number in out.shards)
        if out.marks:
            self._save_marks(out.marks)

    def _without_repeats(self, out: _Outgoing) -> _Outgoing:
        """What has only just arrived looks like news too."""
        for number in out.shards:
            self._send(shard := self._load(number), number, out)
            if not shard.changed:
                out.facts.pop(number, None)
                out.erasures.pop(number, None)
                out.projects = out.projects if number else []
        return out

    def _save_marks(self, marks: dict[str, float]) -> None:
        with self._space.database.write() as db:
            sync_state.save_marks(db, marks)
        self._marks |= marks

    def _load(self, number: int) -> Shard:
        with self._space.database.read() as db:
            own = sync_state.own_file(db, number)
        return Shard(envelope.unseal(self._key, own).update if own else None)

    def _receive(self, shard: Shard, files: dict[str, Opened]) -> None:
        ours = [one.update for one in files.values() if one.header.writer == self._setup.writer]
        news = shard.receive(ours) if ours else []
        self._result.impostor |= bool(news) and not self._sender.is_first
        news += shard.receive(one.update for one in files.values()) if files else []
        if not news:
            return
        with self._space.transaction(SYNC, durable=False) as tx:
            for decided in shard.projects() if PROJECTS in news else ():
                projects.receive(tx.db, decided)
            for erasure in (one for uuid in news for one in shard.erasures(uuid)):
                identities.mark_erased(tx.db, erasure)
            sync_state.save_marks(tx.db, {"twins": tx.now})
        self._marks["twins"] = tx.now
        records = [(one, shard.uses(uuid)) for uuid in news if (one := shard.record(uuid))]
        indexing.index_text(self._space)
        self._space.in_slices(SYNC, records, self._merge, durable=False)

    def _merge(self, tx: Transaction, item: tuple[Record, list[Use]]) -> None:
        record, uses = item
        if self._sender.is_first:  # Years of what the user typed elsewhere need no review.
            changes = [replace(c, unseen=c.unseen and c.actor != "person") for c in record.history]
            record = replace(record, history=changes)
        merged = applying.merge(tx, applying.localised(tx, record), uses, synced=True)
        if merged and merged[1] != "known":
            self._result.received += 1
            self._arrived |= tx.touched
        tx.touched.clear()

    def _send(self, shard: Shard, number: int, out: _Outgoing) -> None:
        with self._space.database.read() as db:
            for fact in facts.by_id(db, out.facts.get(number, ())).values():
                if shard_of(fact.uuid) == number:  # Or it has just been united, and is due again.
                    shard.send(record_of(db, fact), self._sender)
        for erasure in out.erasures.get(number, ()):
            shard.send_erasure(erasure)
        if not number:
            shard.send_projects(out.projects)

    def _store(
        self,
        shard: Shard,
        number: int,
        generations: list[int],
        files: dict[str, Opened],
        listing: dict[str, str],
        announced: bool,
    ) -> None:
        setup, own_name = self._setup, self._own_name(number)
        sealed = None
        if shard.changed or announced:
            header = Header(setup.writer, setup.computer, self._space.clock(), number, generations)
            sealed = envelope.seal(self._key, header, shard.update)
        with self._space.database.write() as db:
            for name, opened in files.items():
                sync_state.mark_read(db, name, listing[name], opened.header)
            if sealed:
                sync_state.save_own_file(db, number, generations[number], sealed)
            own = sync_state.own_file(db, number) if own_name in files else None
            if sealed or (own and envelope.unseal(self._key, own).nonce != files[own_name].nonce):
                sync_state.forget(db, own_name)  # So it is written.

    def _unite_twins(self) -> None:
        if not (since := self._marks.get("twins")):
            return
        with self._space.database.read() as db:
            twins, headers = facts.twins(db), sync_state.headers(db)
        present = [one for one in headers.values() if one.writer != self._setup.writer]
        if twins and not _is_complete(present) and abs(self._space.clock() - since) < PATIENCE_S:
            return
        self._space.in_slices(SYNC, twins, applying.unite_twins)
        self._save_marks({"twins": 0})

    def _write_files(self, listing: dict[str, str]) -> None:
        with self._space.database.read() as db:
            read, numbers = sync_state.signatures(db), sorted(sync_state.generations(db))
            headers = sync_state.headers(db)
        for number in numbers:
            name = self._own_name(number)
            if name in listing and listing[name] == read.get(name):
                continue
            with self._space.database.read() as db:
                data = sync_state.own_file(db, number)
            assert data
            signature = self._folder.write(name, data)
            with self._space.database.write(durable=False) as db:
                sync_state.mark_read(db, name, signature, envelope.unseal(self._key, data).header)
            self._result.sent += 1
            self._result.unreadable.pop(name, None)
        for name, header in headers.items():  # A stray copy of ours could hold erased text.
            if header.writer == self._setup.writer and name != self._own_name(header.shard):
                self._folder.remove(name)


def _is_complete(headers: Sequence[Header]) -> bool:
    read: defaultdict[tuple[str, int], int] = defaultdict(int)
    for one in headers:
        read[one.writer, one.shard] = max(read[one.writer, one.shard], one.generations[one.shard])
    return all(
        read[one.writer, shard] >= count
        for one in headers
        for shard, count in enumerate(one.generations)
    )

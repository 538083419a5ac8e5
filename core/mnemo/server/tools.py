"""The two tools. Each action is a method of `Call`, from checked arguments to a JSON reply."""

from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, Literal

from mnemo import replies
from mnemo.errors import MnemoError, NotFoundError
from mnemo.facts import GLOBAL, Caller, Filter
from mnemo.memory import Memory
from mnemo.project import project_of
from mnemo.replies import Json
from mnemo.results import Draft, Edit, Hit, Lookup, Request
from mnemo.server.arguments import Arguments, read_arguments, required
from mnemo.server.schema import FEEDBACK_ACTIONS, STORE_ACTIONS

PAUSED = "Mnemo is paused: the user has stopped assistants from using the memory. Go on without it."
_ACTIONS: dict[str, Sequence[str]] = {
    "fact_store": STORE_ACTIONS,
    "fact_feedback": FEEDBACK_ACTIONS,
}


def named_project(given: str) -> str:
    """A folder's project; anything else is a name that the client chose."""
    if len(given) > 4_096 or "\0" in given:
        raise MnemoError("Invalid argument project: not a folder's path")
    return project_of(given) if Path(given).is_absolute() else given


def call_tool(
    memory: Memory, tool: str, raw: Mapping[str, Any], caller: Caller, request: str | None = None
) -> tuple[Any, str | None]:
    """The reply, and a line of debug figures if the caller wants them."""
    if tool not in _ACTIONS:
        raise MnemoError(f"Unknown tool: {tool[:100]}")
    arguments = read_arguments(raw)
    if required("action", arguments.action) not in _ACTIONS[tool]:
        raise MnemoError(f"Unknown action: {arguments.action[:100]}")
    if memory.paused():
        raise MnemoError(PAUSED)
    if arguments.project:
        caller = replace(caller, project=named_project(arguments.project))
    call = Call(memory, arguments, caller, request)
    return call.run(), call.trace


@dataclass
class Call:
    memory: Memory
    given: Arguments
    caller: Caller
    request: str | None = None
    trace: str | None = None

    def run(self) -> Any:
        return getattr(self, f"do_{self.given.action}")()

    @property
    def _wanted(self) -> Filter:
        return Filter(self.given.category, self.given.min_trust, (GLOBAL, self.caller.project))

    @property
    def _limit(self) -> int:
        return min(self.given.limit, replies.MOST)

    def _scope(self) -> str | None:
        if self.given.scope != "project":
            return self.given.scope and GLOBAL
        if self.caller.project == GLOBAL:
            raise MnemoError("scope 'project' needs `project`, the absolute path of your folder")
        return self.caller.project

    def _once(self, write: Callable[[], Any]) -> Any:
        return self.memory.once(self.request, write)

    def _draft(self, content: str) -> Draft:
        given = self.given
        project = self._scope() or GLOBAL
        return Draft(
            content, given.category, given.tags or "", given.summary, project, given.supersedes
        )

    def do_add(self) -> Any:
        texts, batch = self.given.texts()
        if len(texts) > 1 and (self.given.summary or self.given.supersedes):
            raise MnemoError("summary and supersedes belong to one fact: add it on its own")
        drafts, refused = [], {}
        for place, draft in enumerate(map(self._draft, texts)):
            try:
                drafts.append(draft.checked())
            except MnemoError as error:
                if not batch:
                    raise
                refused[place] = {"fact_id": -1, "status": "error", "reason": str(error)}
        prepared = self.memory.prepare(drafts)

        def write() -> Any:
            stored = map(replies.added, self.memory.store(prepared, self.caller))
            answers = [refused.get(place) or next(stored) for place in range(len(texts))]
            return answers if batch else answers[0]

        return self._once(write)

    def do_auto_observe(self) -> Any:
        texts, _ = self.given.texts()
        category = "workflow" if self.given.category in (None, "general") else self.given.category
        drafts = [
            replace(self._draft(text), category=category, origin="observed") for text in texts
        ]
        prepared = self.memory.prepare(drafts)

        def write() -> Json:
            first, *others = map(replies.observed, self.memory.store(prepared, self.caller))
            return first | {"others": others} if others else first

        return self._once(write)

    def do_update(self) -> Any:
        given, fact_id = self.given, self.given.one_id()
        if isinstance(given.content, list):
            raise MnemoError("update takes one content")
        edit = Edit(
            given.content,
            given.summary,
            given.category,
            given.tags,
            self._scope(),
            given.pinned,
            given.trust_delta,
        )
        self.memory.prepare(
            []
        )  # Loads the model and completes the indexes before the lock is taken.

        def write() -> Json:
            with suppress(NotFoundError):
                result = self.memory.update(fact_id, edit, self.caller)
                return {"updated": True} | replies.concerns(result.conflicts, result.warnings)
            return {"updated": False}

        return self._once(write)

    def do_remove(self) -> Any:
        ids, batch = self.given.ids()

        def write() -> Any:
            done = zip(ids, self.memory.remove(ids, self.caller), strict=True)
            answers = [{"fact_id": fact_id, "removed": removed} for fact_id, removed in done]
            return answers if batch else answers[0]

        return self._once(write)

    def do_restore(self) -> Any:
        ids, batch = self.given.ids()
        self.memory.prepare([])

        def write() -> Any:
            restored = (self.memory.restore(id_, self.given.version, self.caller) for id_ in ids)
            answers = [
                {"fact_id": one.id, "restored": True, "version": one.version} for one in restored
            ]
            return answers if batch else answers[0]

        return self._once(write)

    def _rate(self, *, helpful: bool) -> Any:
        fact_id = self.given.one_id()

        def write() -> Json:
            old, new = self.memory.rate(fact_id, helpful=helpful, caller=self.caller)
            return {"oldTrust": old.trust, "newTrust": new.trust, "helpfulCount": new.helpful}

        return self._once(write)

    def do_helpful(self) -> Any:
        return self._rate(helpful=True)

    def do_unhelpful(self) -> Any:
        return self._rate(helpful=False)

    def _hits(self, action: Literal["search"] | Lookup, *asked: str) -> Json:
        def fit(hits: Sequence[Hit]) -> int:
            return len(replies.fitting(map(replies.hit, hits)))

        request = Request(action, asked, self._wanted, self._limit)
        retrieved = self.memory.retrieve(request, self.caller, fit)
        self.trace = retrieved.trace
        results = list(map(replies.hit, retrieved.hits))
        notice = replies.cut_notice(over_budget=retrieved.cut, limit=self.given.limit)
        return {"results": results, "count": len(results)} | notice

    def do_search(self) -> Json:
        return self._hits("search", required("query", self.given.query.strip()))

    def do_probe(self) -> Json:
        return self._hits("probe", required("entity", self.given.entity.strip()))

    def do_related(self) -> Json:
        return self._hits("related", required("entity", self.given.entity.strip()))

    def do_reason(self) -> Json:
        names = list(filter(None, map(str.strip, self.given.entities)))
        return self._hits("reason", *required("entities", names))

    def do_contradict(self) -> Json:
        found = self.memory.conflicts(self._wanted).items[: self._limit]
        return replies.listing(
            "results", map(replies.contradiction, found), len(found), self.given.limit
        )

    def do_list(self) -> Json:
        found = self.memory.facts(self._wanted, self._limit, self.given.offset)
        listed = replies.listing("facts", map(replies.fact, found), len(found), self.given.limit)
        return listed | {"total": self.memory.count(self._wanted)}

    def do_get(self) -> Json:
        found = [self.memory.get(fact_id) for fact_id in self.given.ids()[0]]
        return replies.listing("facts", map(replies.fact, found), len(found))

    def do_history(self) -> Json:
        details = self.memory.details(self.given.one_id())
        changes = details.history[self.given.offset :]
        listed = replies.listing("history", map(replies.change, changes), len(changes))
        return {"fact_id": details.fact.id, "display": details.fact.display} | listed

    def do_learn(self) -> Json:
        return replies.learned(self.memory.learn())

    def do_audit(self) -> Json:
        return replies.audit(self.memory.audit(self._wanted.projects))

    def do_cleanup(self) -> Json:
        found = self.memory.oversized(self._wanted)
        return replies.listing("oversized", map(replies.oversized, found), len(found))

    def do_stats(self) -> Json:
        totals = self.memory.totals(self._wanted.projects)
        metrics = self.memory.metrics
        return {
            "total_facts": totals.by_state["live"],
            "by_category": totals.by_category,
            "by_state": totals.by_state,
            "entities": totals.entities,
            "conflicts": self.memory.conflicts(self._wanted).count,
            "model": self.memory.model.state().phase,
            "totalQueries": metrics.hits + metrics.misses,
            "cacheHits": metrics.hits,
            "cacheMisses": metrics.misses,
            "avgQueryTime": round(metrics.average_ms, 3),
            "totalTimeSaved": round(metrics.saved_ms, 3),
        }

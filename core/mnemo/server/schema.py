"""The tools as clients see them. The schema is flat because several clients drop a tool that has
anyOf or $ref; `arguments` accepts more than is advertised here."""

from typing import Any

from mnemo.facts import CATEGORIES

STORE_ACTIONS = (
    *("add", "search", "probe", "related", "reason", "contradict", "update", "remove", "list"),
    *("learn", "audit", "auto_observe", "cleanup", "get", "history", "restore", "stats"),
)
FEEDBACK_ACTIONS = ("helpful", "unhelpful")

_STORE = """\
The user's lasting memory, shared by all their AI assistants.
- search (query): before starting a task, and before asking the user what they may have said \
already. Plain words, English or Chinese. Skip hits marked outdated; doubt those marked weak.
- add (content): when the user states a preference, decision, convention or correction, or asks \
you to remember. One short fact that stands on its own; never a secret. If it replaces a fact, \
pass supersedes. auto_observe saves what you only inferred, with less trust.
- update, remove, get, history, restore (fact_id). Removing uses a trash.
- probe, related (entity), reason (entities): facts about a name, near it, or about several.
- list, contradict (open conflicts), audit, cleanup, learn, stats: upkeep, when asked."""

_FEEDBACK = """\
Rate a fact from fact_store after using it: helpful if it shaped your work, unhelpful if it was \
wrong or outdated. Ratings decide which facts are trusted."""


def _field(kind: str, description: str, **more: object) -> dict[str, object]:
    return {"type": kind, "description": description, **more}


def _list(kind: str, description: str) -> dict[str, object]:
    return _field("array", description, items={"type": kind})


TOOLS: list[dict[str, Any]] = [
    {
        "name": "fact_store",
        "description": _STORE,
        "_meta": {"anthropic/alwaysLoad": True},
        "inputSchema": {
            "type": "object",
            "required": ["action"],
            "properties": {
                "action": {"type": "string", "enum": list(STORE_ACTIONS)},
                "query": _field("string", "What to search for"),
                "content": _field("string", "The fact, best under 300 characters"),
                "contents": _list("string", "Several facts to add at once"),
                "summary": _field("string", "A short form of a long fact, matched in its place"),
                "category": _field("string", "Adds default to general", enum=list(CATEGORIES)),
                "tags": _field("string", "Comma-separated"),
                "scope": _field(
                    "string",
                    "project: the fact holds only in this repository. Adds default to global",
                    enum=["global", "project"],
                ),
                "project": _field("string", "The project's absolute path; only needed over HTTP"),
                "supersedes": _field("integer", "For add: the id of the fact that this replaces"),
                "entity": _field("string", "A name, for probe and related"),
                "entities": _list("string", "Names, for reason"),
                "fact_id": {"type": "integer"},
                "fact_ids": _list("integer", "Several ids, for get, remove and restore"),
                "version": _field("integer", "For restore: a version from history"),
                "pinned": _field("boolean", "For update: always brief it, never let it fade"),
                "trust_delta": _field("number", "For update: added to trust (0 to 1)"),
                "min_trust": _field("number", "Leave out unless you need an exact floor"),
                "limit": _field("integer", "10 unless given; at most 100"),
                "offset": _field("integer", "For list: how many facts to skip"),
            },
        },
    },
    {
        "name": "fact_feedback",
        "description": _FEEDBACK,
        "_meta": {"anthropic/alwaysLoad": True},
        "inputSchema": {
            "type": "object",
            "required": ["action", "fact_id"],
            "properties": {
                "action": {"type": "string", "enum": list(FEEDBACK_ACTIONS)},
                "fact_id": {"type": "integer"},
            },
        },
    },
]

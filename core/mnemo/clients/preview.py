"""A change as a unified diff that is safe to show.

These files hold other servers' keys. So the diff has no context lines, and in a changed line of
JSON or TOML every comment and every value that Mnemo does not write is masked, as is its token.
"""

import difflib
import json
import re
from collections.abc import Collection

from mnemo.clients import toml
from mnemo.clients.changes import Change

MASK = "…"
_MASKABLE = re.compile(rf"(?P<string>{toml.STRING})(?P<key>\s*[:=\].])?|(?P<comment>//|/\*|#).*")


def _masked(line: str, shown: Collection[str]) -> str:
    def mask(found: re.Match[str]) -> str:
        if found["comment"]:
            return f"{found['comment']} {MASK}"
        is_key = found["key"] and (found["key"][-1] != "]" or line[1:].lstrip().startswith("["))
        if is_key or found["string"] in shown:
            return found[0]
        return f'"{MASK}"{found["key"] or ""}'

    return _MASKABLE.sub(mask, line)


def preview(change: Change, values: Collection[str]) -> str:
    """`values` are the strings that may be read."""
    shown = {json.dumps(value, ensure_ascii=False) for value in values}
    before, after = ((text or "").splitlines() for text in (change.before, change.after))
    lines = list(
        difflib.unified_diff(before, after, str(change.path), str(change.path), n=0, lineterm="")
    )
    if change.path.suffix not in (".md", ".js"):
        lines[2:] = [_masked(line, shown) for line in lines[2:]]
    return "".join(f"{line}\n" for line in lines)

"""The core's messages in the windows' language.

The core speaks English, to assistants and terminals alike. `messages_<language>.toml` has each of
its messages with `{}` where a value stands, so a finished message can be recognised by its pattern.
"""

import re
import tomllib
from functools import cache

from PySide6.QtCore import QLocale

from mnemo_assets import FOLDER

LONGEST = 2_000


@cache
def _catalogue(language: str) -> list[tuple[re.Pattern[str], str]]:
    """The most particular pattern first."""
    file = FOLDER / "translations" / f"messages_{language}.toml"
    entries = tomllib.loads(file.read_text("utf-8")) if file.is_file() else {}
    return [
        (re.compile("(.*?)".join(map(re.escape, source.split("{}"))), re.S), entries[source])
        for source in sorted(entries, key=lambda source: -len(source.replace("{}", "")))
    ]


def translated(message: str) -> str:
    """A value in a message may be a message itself. What is unknown stays as it is."""
    for pattern, translation in _catalogue(QLocale().name()) if len(message) < LONGEST else ():
        if found := pattern.fullmatch(message):
            return translation.format(*map(translated, found.groups()))
    return message

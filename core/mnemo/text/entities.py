"""The names that a fact mentions.

A name that is missed is still found by its literal mentions, while a false one links unrelated
facts, so a doubtful word is left out.
"""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass

from mnemo.text import stopwords
from mnemo.text.openers import is_opener
from mnemo.text.tokens import HAN, fold, has_han

LONGEST_NAME = 40
LONGEST_RUN = 4
"""More capitalised words in a row than this are a title, not a name."""

_LETTERS = rf"[^\W_{HAN}]++"
_WORD = re.compile(
    rf"(?:(?<![a-zA-Z0-9_.-])(?:--(?=[a-z])|[.@](?=[a-zA-Z])|_{{1,2}}))?"
    rf"{_LETTERS}(?:(?:[-./@'’]|_{{1,2}}|::){_LETTERS})*+(?:__|(?:\+\+|#)(?![a-zA-Z]))?"
)
_ENDING = re.compile(r"['’](?:s|re|ve|ll|d|m)$|-(?:based|only|specific|style|like|compatible)$")
_CODE_LIKE = re.compile(r"^--|[_@+#]|::|[a-z][A-Z]|\.[a-zA-Z]|/.*/|[a-zA-Z]-?\d")
_NOT_A_NAME = re.compile(r"\d.*|v\d[\d.x]*|(?:[a-z]\.)+[a-z]|i['’].*|.*n['’]t|ok|am|pm", re.I)
_SENTENCE_START = re.compile(r"(?:^|[.!?:;\n|]|\s[-–—]|^\d+\))[\s\"'“‘(\[*_#>•-]*$")
_AS_SUBJECT = re.compile(rf" (?:is|was|has|\d)| ?[{HAN}]")
_VERB_OR_NAME = frozenset({"Go", "Make", "Next", "Express", "Notion", "Render"})

_INSIDE = r"([^\n\"“”`「」『』《》,;!?。]{2,40})"
_QUOTED = re.compile(
    "|".join(f"{left}{_INSIDE}{right}" for left, right in ("“”", "「」", "『』", "《》"))
    + r"|\"([^\"\n]*+)\"|`([^`\n]*+)`|(?<!\w)'([^'\n]{2,40})'(?!\w)"
)
_PROSE = re.compile(r"[,;!?。]|\.\s|\.$|(?:\S+\s+){4}")
_CALLED = re.compile(
    r"(?:(?:[我他她]们?|用户|项目|产品|团队|公司|服务|名字)叫做?|叫做|名叫|名为|(?:名字|名称|代号|昵称)[是为])"
    rf"(?![我你他她])\s?((?:(?![的是在和了吧])[{HAN}]){{2,8}})(?=[^{HAN}]|$|[的是在和吧])"
    r"|(?:(?:^|[,。请以])叫我|称呼我为?)"
    rf"([{HAN}]{{2,4}}?)(?=[^{HAN}]|$|就|吧|即可)"
)
_ALSO_KNOWN = re.compile(
    r"[ ,(]{1,3}(?:aka|a\.k\.a\.?|(?:is )?also (?:known as|called)) (?:the )?"
    r"|[ ,(]{0,3}(?:又名|又称为?|又叫做?|也叫做?|别名[是为:]?|简称为?) ?",
    re.I,
)
_ALIAS_HINT = re.compile(r"aka|a\.k\.a|also |AKA|[又也别简]")
_OPENING, _CLOSING = "\"'`“「『《", "\"'`”」』》"
_HAN_BEFORE = re.compile(rf"(?:^|[^{HAN}]|[的是用在和])((?:(?![的是用在和])[{HAN}]){{2,8}})$")
_HAN_AFTER = re.compile(rf"[{HAN}]{{2,8}}?(?=[^{HAN}]|$|[的是用在和])")
_WORD_BEFORE = re.compile(r"[a-zA-Z0-9][a-zA-Z0-9_.+#-]*$")


@dataclass(frozen=True)
class Entity:
    name: str
    aliases: tuple[str, ...] = ()


def entities(content: str) -> list[Entity]:
    """The names in a fact, each once whatever its letter case."""
    text = unicodedata.normalize("NFKC", content)
    names: dict[str, str] = {}
    for name in (*_marked_names(text), *_written_names(text)):
        if 1 <= len(name) <= LONGEST_NAME:
            names.setdefault(fold(name), name)
    aliases: dict[str, dict[str, str]] = {}
    owner: dict[str, str] = {}
    for name, alias in _aliases(text, list(names.values())):
        key, other = owner.get(fold(name), fold(name)), fold(alias)
        if other != key and other not in aliases and other not in owner:
            names.setdefault(key, name)
            aliases.setdefault(key, {})[other] = alias
            owner[other] = key
    return [
        Entity(name, tuple(aliases[key].values()) if key in aliases else ())
        for key, name in names.items()
        if key not in owner
    ]


def _marked_names(text: str) -> Iterator[str]:
    """Terms in quotation marks, and what something is said to be called."""
    for match in _QUOTED.finditer(text):
        term = match[match.lastindex or 0].strip()
        named = 2 <= len(term) <= LONGEST_NAME and any(map(str.isalpha, term))
        if named and not _PROSE.search(term) and term.lower() not in stopwords.ENGLISH:
            yield term
    if not text.isascii():
        for match in _CALLED.finditer(text):
            yield match[1] or match[2]


def _written_names(text: str) -> Iterator[str]:
    """Code-like names, and runs of capitalised words."""
    run: list[str] = []
    run_end = 0
    for match in _WORD.finditer(text):
        word = match[0]
        if word.isalpha() and word.islower():
            continue
        word = _ENDING.sub("", word)
        if len(word) > LONGEST_NAME or _NOT_A_NAME.fullmatch(word):
            continue
        if not word[0].isupper():
            if _CODE_LIKE.search(word):
                yield word
            continue
        if run and text[run_end : match.start()] != " ":
            yield from _run_names(run)
            run = []
        if _is_name(word, text, match.start(), continues=bool(run)):
            run.append(word)
            run_end = match.start() + len(word)
    yield from _run_names(run)


def _is_name(word: str, text: str, start: int, continues: bool) -> bool:
    if _CODE_LIKE.search(word):
        return True
    if word.isupper():
        return not is_opener(word.lower(), by_ending=False)  # NEVER and NOTE are emphasis
    if word.lower() in stopwords.ENGLISH:
        return False
    if continues or not _SENTENCE_START.search(text, max(0, start - 8), start):
        return True
    if word in _VERB_OR_NAME:
        return _AS_SUBJECT.match(text, start + len(word)) is not None
    return not is_opener(word.lower().partition("-")[0])


def _run_names(run: list[str]) -> Iterator[str]:
    """A run of words as one name, and those of its words that are names by their spelling."""
    if 1 <= len(run) <= LONGEST_RUN:
        whole = " ".join(run)
        if (
            "/" in whole
            and all(part[:1].isupper() for part in whole.split("/"))
            and "." not in whole
        ):
            yield from whole.split("/")
        else:
            yield whole
    if len(run) > 1:
        yield from (w for w in run if (w.isupper() and len(w) > 1) or _CODE_LIKE.search(w))
        if len(run) == 2 and (run[1].isupper() or is_opener(run[1].lower(), by_ending=False)):
            yield from (word for word in run[:1] if not is_opener(word.lower()))


def _aliases(text: str, names: list[str]) -> Iterator[tuple[str, str]]:
    if not _ALIAS_HINT.search(text):
        return
    known = set(names)
    sizes = sorted({len(name) for name in names}, reverse=True)
    for match in _ALSO_KNOWN.finditer(text):
        before = text[max(0, match.start() - LONGEST_NAME - 2) : match.start()].rstrip(_CLOSING)
        after = text[match.end() : match.end() + LONGEST_NAME + 2].lstrip(_OPENING)
        name = next((before[-size:] for size in sizes if before[-size:] in known), None)
        if name is None and (found := _WORD_BEFORE.search(before) or _HAN_BEFORE.search(before)):
            name = found[found.lastindex or 0]
        alias = next((after[:size] for size in sizes if after[:size] in known), "")
        word = _HAN_AFTER.match(after) if has_han(after[:1]) else _WORD.match(after)
        if word and (not alias or (not has_han(alias) and len(word[0]) > len(alias))):
            alias = word[0]
        if name and alias and stopwords.ENGLISH.isdisjoint((name.lower(), alias.lower())):
            yield name, alias

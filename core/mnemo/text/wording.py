"""Cutting a fact into words, each with the part it plays in a comparison.

Chinese is cut at the words that `cues` knows and otherwise into single characters: an unknown word
then differs from another by its characters, which is all that a comparison needs.
"""

import re
from collections.abc import Iterator
from enum import Enum, auto
from functools import lru_cache
from typing import NamedTuple

from mnemo.text import cues
from mnemo.text.canonical import canonical, even
from mnemo.text.tokens import HAN, has_han, stem
from mnemo.text.tools import RIVALS


class Part(Enum):
    WORD = auto()
    NAME = auto()
    NUMBER = auto()
    UNIT = auto()
    TIME = auto()
    DATE = auto()
    VERB = auto()
    LIMIT = auto()
    LIGHT_SUBJECT = auto()
    LIGHT_VERB = auto()
    LIGHT_WORD = auto()
    BE = auto()
    LINK = auto()
    NOT = auto()
    REJECTION = auto()
    CHANGE_MARK = auto()
    CHANGE_VERB = auto()
    FILLER = auto()
    BREAK = auto()


class Token(NamedTuple):
    key: str
    """Equal for inflections, synonyms and translations."""
    part: Part
    text: str = ""


_INFLECTION = re.compile("(?:ing|ed|es|s|e)$")


@lru_cache(maxsize=20_000)
def root(word: str) -> str:
    """A word without its inflection. A stem would go too far: `production` is not `product`."""
    if len(word) < 4 or not (word.isascii() and word.isalpha()):
        return word
    bare, short = _INFLECTION.sub("", word), stem(word)
    return short if len(bare) - len(short) <= 1 else bare


def _rooted(phrase: str) -> str:
    return "_".join(map(root, phrase.split("_")))


def keys(table: str) -> frozenset[str]:
    """The keys of a table's groups, or of every word in a table that has no groups."""
    names = [group.split()[0] for group in table.split(",")] if "," in table else table.split()
    return frozenset(map(_rooted, names))


def _entries(table: str, part: Part) -> dict[str, tuple[Token, ...]]:
    groups = [group.split() for group in table.split(",")]
    return {word: (Token(_rooted(group[0]), part),) for group in groups for word in group}


def _singly(table: str) -> str:
    return ",".join(table.split())


def _lexicon() -> tuple[dict[str, tuple[Token, ...]], dict[str, tuple[Token, ...]]]:
    """The known words by their exact form, and those that inflect by their root."""
    exact = _entries(_singly(cues.COMPOUNDS + " " + cues.PAST), Part.WORD)
    for table, part in [
        (_singly(" ".join(RIVALS.values())), Part.NAME),
        (cues.SYNONYMS + "," + cues.ATTRIBUTES, Part.WORD),
        (",".join(cues.UNITS.values()), Part.UNIT),
        (cues.WEEKDAYS, Part.TIME),
        (cues.MONTHS, Part.DATE),
        (cues.VERBS, Part.VERB),
        (cues.LIGHT_VERBS, Part.LIGHT_VERB),
        (cues.LIGHT_WORDS, Part.LIGHT_WORD),
    ]:
        exact |= _entries(table, part)
    members = keys(" ".join(RIVALS.values()))
    exact |= {w: (Token(t.key, Part.NAME),) for w, (t,) in exact.items() if t.key in members}
    inflecting = {_rooted(word): tokens for word, tokens in exact.items()}
    for table, part in [
        (cues.FILLERS, Part.FILLER),
        (cues.ADDITIONS, Part.LIGHT_WORD),
        (cues.BE + " was were", Part.BE),
        (cues.LINKS, Part.LINK),
        (_singly(cues.CLAUSE_OPENERS), Part.BREAK),
        (cues.LIMITS, Part.LIMIT),
        (cues.LIGHT_SUBJECTS, Part.LIGHT_SUBJECT),
        (cues.NEGATIONS, Part.NOT),
        (cues.REJECTIONS, Part.REJECTION),
        (cues.MARKS_OF_CHANGE, Part.CHANGE_MARK),
        ("changed " + cues.VERBS_OF_CHANGE, Part.CHANGE_VERB),
    ]:
        exact |= _entries(table, part)
    exact |= {word: (Token(str(n), Part.NUMBER),) for n, word in enumerate(cues.NUMBERS.split())}
    for words, meaning in cues.SHORTHANDS.items():
        tokens = tuple(token for word in meaning.split() for token in exact[word])
        exact |= dict.fromkeys(words.split(), tokens)
        if meaning in ("not like", "not enable", "like use"):
            inflecting |= dict.fromkeys(map(_rooted, words.split()), tokens)
    return exact, inflecting


_EXACT, _INFLECTING = _lexicon()
_PHRASE_STARTS = frozenset(root(word.split("_")[0]) for word in _EXACT if "_" in word)
_LONGEST_PHRASE = 3

_DIGITS = "零一二三四五六七八九"
_POWERS = {"十": 10, "百": 100, "千": 1000}
_NUMERAL = f"[{_DIGITS}两十百千]+"
_MEASURES = "个天次点秒分小周月年岁人位行台"
_HAN_WORD = re.compile(
    "|".join(sorted((w for w in _EXACT if has_han(w) and len(w) > 1), key=len, reverse=True))
    + rf"|(?P<count>(?<=第){_NUMERAL}|(?!(?<=是)一个){_NUMERAL}(?=[{_MEASURES}]))"
    + "|一个|."
)
_CHUNK = re.compile(
    rf"""(?P<quoted>"[^"\n]{{1,80}}"|`[^`\n]{{1,200}}`|《[^》\n]{{1,80}}》
           |(?<![a-zA-Z0-9])'[^'\n]{{1,80}}'(?![a-zA-Z0-9]))
       | (?P<date>\d{{1,4}}\s?[年月日号](?![志]))
       | (?P<clock>\d{{1,2}}\s?(?:点半?|[ap]m\b)|\d{{1,2}}:\d\d(?![\d:]))
       | (?P<han>[{HAN}]+)
       | (?P<stop>[,;()\n]|(?<=\S)[.:!?]++(?=[\s{HAN})]|$)|(?<=[{HAN}])[:!?]|(?<=\s)-(?=\s))
       | (?:[^\s{HAN},;()"`.:!?]|,(?=\d{{3}}\b)(?<=\d,)|[.:!?]++(?![\s{HAN})]|$)|\(\w*\))++
       | \S""",
    re.VERBOSE,
)
_AMOUNT = re.compile(r"v?([-+~$€£¥]?\d[\d.,:/-]*)([a-z%]*)")
_DAY = re.compile(r"\d{4}[-/]\d\d?[-/]\d\d?|\d\d?/\d\d?/\d{2,4}")
_YEAR = re.compile(r"(?:19|20)\d\d")
_PLAIN = re.compile(r"[^\W\d_]+")
_HYPHENED = re.compile(r"[A-Za-z][a-z]{2,}(?:-[a-z]{3,})+")
_POSSESSIVE = re.compile(r"(?<=\w)'s$|(?<=s)'$")
_GRAMMAR = (Part.FILLER, Part.LINK, Part.BE, Part.LIGHT_SUBJECT, Part.BREAK)


def _count(numeral: str) -> str:
    total, digits = 0, ""
    for character in numeral.replace("两", "二"):
        if character in _POWERS:
            total, digits = total + int(digits[-1:] or 1) * _POWERS[character], ""
        else:
            digits += str(_DIGITS.index(character))
    return str(total + int(digits[-1:] or 0)) if total else digits


def _chinese(run: str) -> Iterator[Token]:
    for found in _HAN_WORD.finditer(run):
        word = found[0]
        if found["count"]:
            clock = run.startswith("点", found.end())
            yield Token(_count(word), Part.TIME if clock else Part.NUMBER, word)
        elif word != "一个":
            for token in _EXACT.get(word) or [Token(word, Part.WORD)]:
                yield Token(token.key, token.part, word)


def _known(phrase: str) -> tuple[Token, ...]:
    return _EXACT.get(phrase) or _INFLECTING.get(_rooted(phrase), ())


def is_known(word: str) -> bool:
    return bool(_known(word))


@lru_cache(maxsize=20_000)
def _western(chunk: str, opens_sentence: bool) -> tuple[Token, ...]:
    word = chunk.casefold()
    capital = not opens_sentence and chunk != word and word.split("'")[0] != "i"
    known = _known(word)
    # In mid-sentence `US`, `IT` and the `A` of `plan A` are names.
    if known and not (capital and len(word) < 3 and known[0].part in _GRAMMAR):
        return tuple(Token(key, part, word) for key, part, _ in known)
    if _POSSESSIVE.search(word):
        return _western(chunk[: chunk.rindex("'")], opens_sentence)
    if _DAY.fullmatch(word):
        return (Token(word, Part.DATE, word),)
    if amount := _AMOUNT.fullmatch(word):
        number = Token(amount[1].replace(",", ""), Part.NUMBER, word)
        bare = amount[2] in ("", "st", "nd", "rd", "th")
        return (number,) if bare else (number, *_western(amount[2], False))
    if _HYPHENED.fullmatch(chunk):
        parts = [token for part in word.split("-") for token in _western(part, False)]
        if all(token.part in (Part.WORD, Part.VERB, Part.UNIT) for token in parts):
            return tuple(parts)
    if _PLAIN.fullmatch(word):
        if set(word).isdisjoint("aeiouy"):  # `https` is no plural.
            return (Token(word, Part.NAME, word),)
        name = capital or chunk[1:] != word[1:]
        return (Token(root(word), Part.NAME if name else Part.WORD, word),)
    return (Token(canonical(chunk) or chunk, Part.NAME, word),)


def _literal(quoted: str) -> Iterator[Token]:
    """Quoted words are names, even a `not` or a comma."""
    for chunk in re.findall(rf"[{HAN}]+|[^\s{HAN}]+", quoted[1:-1]) or [quoted]:
        found = list(_chinese(chunk) if has_han(chunk) else _western(chunk, False))
        for key, part, text in found:
            if part is Part.NUMBER:
                yield Token(key, part, text)
            else:
                yield Token(key if part is Part.NAME else root(text), Part.NAME, text)


def _phrase(chunks: list[re.Match[str]], start: int) -> tuple[int, tuple[Token, ...]]:
    """The length and meaning of the known phrase that starts here, if one does."""
    if root(chunks[start][0].casefold()) in _PHRASE_STARTS:
        for length in range(_LONGEST_PHRASE, 1, -1):
            phrase = "_".join(chunk[0] for chunk in chunks[start : start + length]).casefold()
            if "_" in phrase and (known := _known(phrase)):
                return length, tuple(Token(key, part, phrase) for key, part, _ in known)
    return 1, ()


def _single(chunk: re.Match[str], before: Token) -> Iterator[Token]:
    text = chunk[0]
    if chunk["han"]:
        yield from _chinese(text)
    elif chunk["quoted"]:
        yield from _literal(text)
    elif chunk["date"] or (_YEAR.fullmatch(text) and before.text in ("in", "since")):
        yield Token(text.replace(" ", ""), Part.DATE, text)
    elif chunk["clock"]:
        yield Token(text.replace(" ", "").removeprefix("0"), Part.TIME, text)
    elif chunk["stop"]:
        yield Token(text[0], Part.BREAK, text)
    elif before.part is Part.DATE and text[0].isdigit():
        yield Token(text.rstrip("stndrh"), Part.DATE, text)
    else:
        yield from _western(text, before.part is Part.BREAK and before.key in ".!?\n:")


def tokens(text: str) -> list[Token]:
    chunks = list(_CHUNK.finditer(even(text).strip()))
    found = [Token(".", Part.BREAK)]
    at = 0
    while at < len(chunks):
        length, phrase = _phrase(chunks, at)
        found.extend(phrase or _single(chunks[at], found[-1]))
        at += length
    return found[1:]

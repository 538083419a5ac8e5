"""Reading a fact as a claim: what it is about, what it asserts and what it denies.

This is no parser. It finds clauses, the subject and the reach of a negation from function words
alone, and the rules that use it are written to fall back on "distinct" where it reads wrongly.
"""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import pairwise

from mnemo.text import cues
from mnemo.text.tools import RIVALS
from mnemo.text.wording import Part, Token, keys, root, tokens

FIGURES = (Part.NUMBER, Part.TIME, Part.DATE)
CONTENT = (Part.WORD, Part.NAME, Part.UNIT, Part.VERB, Part.LIMIT, *FIGURES)
LIGHT = (Part.LIGHT_SUBJECT, Part.LIGHT_VERB, Part.LIGHT_WORD)
VERBS = (Part.VERB, Part.LIGHT_VERB, Part.BE, Part.CHANGE_VERB)
ATTRIBUTES = keys(cues.ATTRIBUTES)
FAMILY = {key: name for name, table in RIVALS.items() for key in keys(table)}
_CHANGES = (Part.CHANGE_MARK, Part.CHANGE_VERB)
_NOUNS = (Part.WORD, Part.NAME, Part.UNIT, Part.LIGHT_SUBJECT)

_PAST = frozenset(cues.PAST.split()) | {"didn't", "wasn't", "weren't"}
_AUXILIARIES = frozenset({"has", "have", "i've", "gets", "get"})
_COMPARING = frozenset({"prefer", "prefers", "favor", "favors", "like", "likes"})
_CONDITIONS = keys("if when unless while until but except because")
_REPLACE = root("replace")


@dataclass(frozen=True, slots=True)
class Word:
    key: str
    part: Part
    text: str
    at: int
    clause: int
    link: str
    """The preposition that governs it, if any."""
    denied: bool
    """Its clause is negated, or it is what was given up."""
    subject: bool
    joined: bool
    """It follows the previous word directly, as in `test database`."""

    @property
    def content(self) -> bool:
        return self.part in CONTENT


@dataclass(frozen=True, slots=True)
class Claim:
    words: tuple[Word, ...]
    content: frozenset[str]
    light: frozenset[str]
    changed: bool
    """It says that something has changed."""
    past: bool
    passive: bool
    indefinite: bool
    """It speaks of `a` thing, one among others."""


def _owner_first(found: list[Token]) -> list[Token]:
    """`the port of the API` as `the API's port`."""
    for at in [at for at, token in enumerate(found) if token.text == "of"]:
        start, end = at, at + 1
        while start and found[start - 1].part in _NOUNS:
            start -= 1
        while end < len(found) and (found[end].part in _NOUNS or found[end].key == "the"):
            end += 1
        if start < at < end - 1:
            found[start:end] = [*found[at + 1 : end], Token("of", Part.FILLER), *found[start:at]]
    return found


def _in_context(found: list[Token]) -> Iterator[Token]:
    """Settle the words whose part depends on their neighbours."""
    edge = Token(".", Part.BREAK)
    comparing = False
    padded = [edge, *found, edge]
    for before, token, after in zip(padded, found, padded[2:], strict=False):
        comparing |= token.text in _COMPARING
        if comparing and (token.text == "over" or (token.text == "to" and before.part in _NOUNS)):
            yield Token("not", Part.REJECTION, token.text)
        elif token.text == "used_to" and before.part not in (Part.LIGHT_SUBJECT, Part.WORD):
            yield from [Token("use", Part.LIGHT_VERB, "used")] if token.key == "not" else []
        elif token.text in _AUXILIARIES and (after.text.endswith("ed") or after.text == "been"):
            yield Token("have", Part.FILLER, token.text)
        elif token.key in ("on", "off") and before.part is Part.BE and after.part is Part.BREAK:
            yield Token(token.key, Part.WORD, token.text)
        elif token.key == ":" and before.part in _NOUNS and not _has_verb(found):
            yield Token("is", Part.BE, ":")
        elif token.text in ("new", "新") and after.key in ATTRIBUTES and before.key != "a":
            yield Token("now", Part.CHANGE_MARK, token.text)
        elif token.key == "all" and before is edge:
            yield Token("all", Part.LIGHT_WORD, token.text)
        elif token.key == "file" and before.part is Part.NAME:
            yield Token("file", Part.LIGHT_WORD, token.text)
        elif token.text == "min" and before.part is Part.NUMBER:
            yield Token(root("minute"), Part.UNIT, token.text)
        elif token.text in ("上", "下") and _ends_a_place(before, after):
            yield Token("in", Part.FILLER, token.text)
        else:
            yield token


def _ends_a_place(before: Token, after: Token) -> bool:
    """`在 Vercel 上`, `在 docs 目录下`."""
    return after.part is Part.BREAK and (before.part is Part.NAME or before.key in ATTRIBUTES)


def _has_verb(found: Iterable[Token]) -> bool:
    return any(token.part in VERBS for token in found)


def _clauses(found: list[Token]) -> list[list[Token]]:
    clauses: list[list[Token]] = [[]]
    for token, after in pairwise([*found, Token(".", Part.BREAK)]):
        joins_clauses = token.key == "and" and after.part in (*VERBS, Part.NOT, Part.LIGHT_WORD)
        opens = token.part in (Part.BREAK, Part.REJECTION) or token.key in _CONDITIONS
        if (opens or joins_clauses or token.text == "that") and clauses[-1]:
            clauses.append([])
        if token.part is not Part.BREAK:
            clauses[-1].append(token)
    return [clause for clause in clauses if clause]


def _given_up(clause: list[Token]) -> range:
    """Where a clause names what was left: `from X to Y`, `replaced X with Y`, `Y replaces X`."""
    for at, (left, verb) in enumerate(pairwise(clause)):
        rivals = {FAMILY.get(token.key) for token in clause[at + 2 :] if token.key != left.key}
        if verb.part is Part.CHANGE_VERB and FAMILY.get(left.key, "") in rivals:
            return range(at, at + 1)
    if any(token.part is Part.CHANGE_VERB or token.key == _REPLACE for token in clause):
        for at, token in enumerate(clause):
            if token.key not in ("from", _REPLACE):
                continue
            ends = (
                end
                for end in range(at + 1, len(clause))
                if clause[end].part in (Part.LINK, Part.CHANGE_VERB)
            )
            end = next(ends, len(clause))
            return range(at + 1, end) if end > at + 1 else range(at)
    return range(0)


def _looks_like_verb(before: Token, token: Token, after: Token) -> bool:
    inflected = token.part is Part.WORD and token.text.endswith(("s", "ed"))
    return inflected and before.part in _NOUNS and after.part not in (Part.BREAK, *VERBS)


def _subject_length(clause: list[Token]) -> int:
    """How many of a clause's tokens come before what it says of them."""
    edge = Token(".", Part.BREAK)
    padded = [edge, *clause, edge]
    places = list(enumerate(clause))
    early = [
        at for at, t in places if t.part in (Part.NOT, *_CHANGES) or (at and t.text in ("在", "由"))
    ]
    for ends in (
        [at for at, t in places if t.part is Part.BE],
        [at for at, t in places if t.part in VERBS],
        [at for at, _ in places if _looks_like_verb(*padded[at : at + 3])],
        [at for at, t in places if at and t.part in (Part.LINK, *FIGURES)],
    ):
        if ends:
            return min(ends + early)
    return min([len(clause), *early])


def _words(clauses: list[list[Token]]) -> Iterator[Word]:
    at, opening = 0, True
    for number, clause in enumerate(clauses):
        negated = sum(token.part in (Part.NOT, Part.REJECTION) for token in clause) % 2 == 1
        given_up = _given_up(clause)
        # `In Python, use ...`: an opening phrase belongs to the subject.
        preamble = opening and number + 1 < len(clauses) and not _has_verb(clause)
        preamble = preamble and not any(
            t.part in (Part.LINK, Part.NOT, *FIGURES) for t in clause[1:]
        )
        subject = len(clause) if preamble else _subject_length(clause) if opening else 0
        opening = preamble
        link, joined = "", False
        for place, (key, part, text) in enumerate(clause):
            if part is Part.LINK and key != "and":
                link = key
            elif part in VERBS:
                link = ""
            if part is not Part.FILLER:
                denied = negated or place in given_up
                yield Word(key, part, text, at, number, link, denied, place < subject, joined)
                at += 1
            joined = part in (*_NOUNS, Part.NUMBER) or key == "的"


def _is_past(found: list[Token]) -> bool:
    """Whether it tells what happened, not what is: `worked at`, but not `is hosted at`."""
    if any(token.text in _PAST for token in found):
        return True
    for before, token in pairwise(found):
        if token.part in (Part.BE, Part.NOT) or "must" in (before.key, token.key):
            return False
        if token.text.endswith("ed") and not token.text.endswith("eed") and len(token.text) > 3:
            return before.text not in ("the", "a", "my", "user's") and token.part not in _CHANGES
        if token.part in VERBS:
            return token.text in ("ran", "wrote", "kept")
    return False


def _is_passive(found: list[Token]) -> bool:
    return any(
        token.text in ("由", "被")
        or (before.part is Part.BE and token.text.endswith(("ed", "ten", "ilt", "run", "kept")))
        for before, token in pairwise(found)
    )


def claim_of(words: Iterable[Word], like: Claim) -> Claim:
    """The claim made by some of another's words."""
    return _claim(tuple(words), like.past, like.passive, like.indefinite)


def _claim(words: tuple[Word, ...], past: bool, passive: bool, indefinite: bool) -> Claim:
    return Claim(
        words,
        content=frozenset(word.key for word in words if word.content),
        light=frozenset(word.key for word in words if word.part in LIGHT),
        changed=any(word.part in _CHANGES or word.key == _REPLACE for word in words),
        past=past,
        passive=passive,
        indefinite=indefinite,
    )


@lru_cache(maxsize=1024)
def read(text: str) -> Claim:
    found = list(_in_context(_owner_first(tokens(text))))
    indefinite = any(token.key == "a" and token.part is Part.FILLER for token in found)
    return _claim(tuple(_words(_clauses(found))), _is_past(found), _is_passive(found), indefinite)

"""What a query asks for, without its request phrases. No character in it is syntax."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache

from mnemo.text import stopwords
from mnemo.text.glossary import translations
from mnemo.text.tokens import bigrams, fold, has_han, pieces, unified, word_terms

SINGLE_CHARACTER = 0.5
"""The weight of one Chinese character beside a pair of them."""
PART_OF_NAME = 0.5
"""The weight of `queue` in `queue-07`."""

MOST_CHINESE = 500
"""Characters of a query. Each brings two terms to look up; a long paste is told by its names."""

_REQUEST = re.compile(
    r"^\W*(?:(?:please|can you|could you|tell me|show me|remind me|do you (?:remember|know)"
    r"|what do you (?:remember|know) about)\b\W*)+"
    "|帮我|帮忙|请问|麻烦你?|告诉我|你?还?记得|查一下|找一下|一下|有没有|是不是|是否|关于"
    "|为什么|什么时候|什么样|什么|怎么样|怎么|怎样|如何|多少|哪[里儿些个一]",
    re.IGNORECASE,
)
_PERSONAL = re.compile(
    r"\b(?:who am i|who i am|about me|about myself|my name|call me|my profile|remember me)\b"
    "|我是谁|我叫什么|我的(?:名字|身份|角色|资料)|关于我|记得我|了解我"
)
_CATEGORY_NAMES = {
    "identity": ("identity", "profile", "身份", "个人信息"),
    "coding_style": ("coding_style", "style", "convention", "风格", "规范"),
    "tool_pref": ("tool_pref", "tool", "工具"),
    "workflow": ("workflow", "process", "routine", "工作流", "流程"),
}
_PARTICLES = re.compile(f"[{''.join(sorted(stopwords.CHINESE))}]")
_QUOTED = re.compile(r'"([^"]+)"|“([^“”]+)”|「([^「」]+)」|`([^`]+)`')


@dataclass(frozen=True)
class Translation:
    covers: tuple[str, ...]
    """The query's terms that it stands for."""
    terms: tuple[str, ...]
    """All of these must be in a fact."""
    text: str


@dataclass(frozen=True)
class Query:
    text: str
    weights: dict[str, float]
    anchors: dict[str, str]
    """Terms that make a match on their own, each with its spelling in the query."""
    words: tuple[str, ...]
    """The pieces that were kept, for matching inside words."""
    literals: tuple[str, ...]
    """Identifiers and quoted phrases, folded; a fact that holds one as written wins."""
    translations: tuple[Translation, ...]
    chinese: bool
    length: float
    """In words, counting two Chinese characters as one."""
    personal: bool
    category: str | None


def _refined(text: str) -> list[str]:
    """In capitals a stop word is a name: IT, US, WHO."""
    return [
        piece
        for piece in pieces(_REQUEST.sub(" ", text))
        if (piece.isupper() and len(piece) > 1)
        or (_PARTICLES.sub("", piece) and piece.lower().split("'")[0] not in stopwords.ENGLISH)
    ]


def weigh(words: Iterable[str]) -> tuple[dict[str, float], dict[str, str]]:
    """The weight of each term, and the anchors among them."""
    weights: dict[str, float] = {}
    anchors: dict[str, str] = {}
    for word in words:
        if not has_han(word):
            whole, *parts = word_terms(word)
            weights |= {part: weights.get(part, PART_OF_NAME) for part in parts} | {whole: 1.0}
            anchors |= dict.fromkeys((whole, *parts), word)
            continue
        runs = [run for run in _PARTICLES.split(word) if run] or [word]
        pairs = [pair for pair in bigrams(word) if _PARTICLES.sub("", pair)]
        whole_terms = pairs + [run for run in runs if len(run) < 3]
        weights |= dict.fromkeys("".join(runs), SINGLE_CHARACTER) | dict.fromkeys(whole_terms, 1.0)
        anchors |= {term: term for term in whole_terms or bigrams(word)}
    return dict.fromkeys(anchors, 1.0) | weights, anchors


def anchors(text: str) -> set[str]:
    """The terms by which a text is found, without the rest of `parse`."""
    text = unified(text)
    return set(weigh(_refined(text) or pieces(text))[1])


@lru_cache(maxsize=2_000)
def _translation(source: str, target: str) -> Translation:
    terms = weigh(pieces(target))[1]
    return Translation(tuple(weigh(pieces(source))[0]), tuple(terms), target)


def _literals(text: str, words: list[str]) -> tuple[str, ...]:
    quoted = ["".join(groups) for groups in _QUOTED.findall(text)]
    names = [word for word in words if not has_han(word) and re.search(r"[^\w']|_|\d", word)]
    return tuple(dict.fromkeys(map(fold, quoted + names)))


def _length(piece: str) -> float:
    return max(1, len(piece) / 2) if has_han(piece) else 1


def _bounded(words: Iterable[str]) -> Iterator[str]:
    room = MOST_CHINESE
    for word in words:
        if not has_han(word):
            yield word
        elif room > 0:
            yield word[:room]
            room -= len(word)


def parse(text: str, learned: Iterable[tuple[str, str]] = ()) -> Query:
    typed, text = text, unified(text)
    folded = text.casefold()
    personal = _PERSONAL.search(folded) is not None
    words = list(_bounded(_refined(text) or ([] if personal else pieces(text))))
    weights, anchors = weigh(words)
    named = (name for name, hints in _CATEGORY_NAMES.items() if any(h in folded for h in hints))
    translated = (_translation(*pair) for pair in translations(text, learned))
    return Query(
        text=typed,
        weights=weights,
        anchors=anchors,
        words=tuple(words),
        literals=_literals(text, words),
        translations=tuple(one for one in translated if one.terms and weights.keys() & one.covers),
        chinese=any(map(has_han, words)),
        length=max(1, sum(map(_length, pieces(text)))),
        personal=personal,
        category=next(named, None),
    )

"""The few words that say most about a fact.

Chinese has no segmenter here: a run is cut at glossary terms and at particles, and what is left
counts when it is as short as a word.
"""

import math
import re
from collections.abc import Callable, Iterator, Sequence

from mnemo.text import stopwords
from mnemo.text.glossary import split_at_terms
from mnemo.text.tokens import has_han, pieces, stem

MOST_KEYWORDS = 8
CANDIDATES = 32
"""Only this many of a long text's words are looked up for their rarity."""
TAG_WEIGHT = 2.0
OPENING_WEIGHT = 0.5
"""What the first word gains over the last."""
SPREAD_WEIGHT = 0.4
"""A word that is a keyword in all five categories keeps a third of its weight."""
LONGEST_WORD = 30
LONGEST_CHINESE_WORD = 4

_FILLER = frozenset(
    """
    always never not no don't doesn't can't won't isn't use uses used using now only every via per
    instead rather out up over under please one get gets like likes prefer prefers user e.g i.e etc
    aka
    """.split()  # noqa: SIM905
)
_CHINESE_FILLER = re.compile(
    "又名|又称|名叫|叫做|我们|你们|"
    "他们|使用|采用|喜欢|偏好|需要|必须|应该|不要|不能|可以|总是|一律|已经|现在|目前|之前|之后|"
    "因为|所以|但是|如果|或者|以及|进行|通过|所有|一个|没有|这个|那个|"
    f"[{''.join(sorted(stopwords.CHINESE))}用做要不先再每叫]"
)
_POSSESSIVE = re.compile(r"'(?:s|re|ve|ll|d|m)$")


def keywords(content: str, tags: Sequence[str], spread: Callable[[str], int]) -> list[str]:
    """Lower-case keywords, best first. `spread` counts the categories that have a keyword."""
    words = list(_words(content))
    tagged = [word for tag in tags for word in _words(tag)]
    first: dict[str, tuple[str, int]] = {}
    counts: dict[str, int] = {}
    for position, word in enumerate(words + tagged):
        key = _key(word)
        first.setdefault(key, (word, min(position, len(words))))
        counts[key] = counts.get(key, 0) + 1
    tag_keys = set(map(_key, tagged))
    weights = {
        word: (1 + math.log(counts[key]))
        * (1 + OPENING_WEIGHT * (1 - position / max(len(words), 1)))
        * (TAG_WEIGHT if key in tag_keys else 1)
        for key, (word, position) in first.items()
    }
    best = sorted(weights, key=lambda word: -weights[word])[:CANDIDATES]
    best.sort(key=lambda word: -weights[word] / (1 + SPREAD_WEIGHT * spread(word)))
    return best[:MOST_KEYWORDS]


def _key(word: str) -> str:
    return stem(word) if word.isascii() else word


def _words(text: str) -> Iterator[str]:
    for piece in pieces(text):
        if not piece.isascii() and has_han(piece):
            yield from _chinese_words(piece)
            continue
        word = _POSSESSIVE.sub("", piece.lower()) if "'" in piece else piece.lower()
        if word in stopwords.ENGLISH or word in _FILLER or not 2 <= len(word) <= LONGEST_WORD:
            continue
        if any(map(str.isalpha, word)):
            yield word


def _chinese_words(run: str) -> Iterator[str]:
    for part, is_term in split_at_terms(run):
        for word in [part] if is_term else _CHINESE_FILLER.split(part):
            if is_term or 2 <= len(word) <= LONGEST_CHINESE_WORD:
                yield word

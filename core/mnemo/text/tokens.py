"""Turning text into the terms that the keyword index holds.

Words are stemmed. A code-like name (`queue-07`, `C#`, `src/app.py`) is a term as written, beside
its parts. Chinese has no spaces and a segmenter's mistakes cost more than they gain, so it is
indexed as single characters and overlapping pairs, in their Simplified forms.
"""

import re
import unicodedata
from functools import cache, lru_cache

import opencc
import Stemmer

HAN = r"\u3040-\u30ff\u3400-\u4dbf\u4e00-\u9fff\uf900-\ufaff\U00020000-\U0002ffff"
"""A character class's ranges: Han, and the kana that are written among them without spaces."""

_LETTERS = rf"[^\W_{HAN}]+"
_PIECE = re.compile(
    rf"[{HAN}]+|(?:(?<![\w.])[.@])?{_LETTERS}(?:[-_./:@']{_LETTERS})*(?:(?:\+\+|#)(?![a-zA-Z]))?"
)
_HAN = re.compile(rf"[{HAN}]")
_PART = re.compile(r"[^\W_]+(?:\+\+|#)?")
_HUMP = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+")
_CLITIC = re.compile(r"'(?:s|re|ve|ll|d|m)$")
_ACCENT_OR_INVISIBLE = re.compile("[\u0300-\u036f\u00ad\u200b-\u200f\u2060\ufeff]")


def has_han(text: str) -> bool:
    return not text.isascii() and _HAN.search(text) is not None


def plain(text: str) -> str:
    """The text without full-width forms, accents, curly apostrophes and invisible characters."""
    if text.isascii():
        return text
    bare = _ACCENT_OR_INVISIBLE.sub("", unicodedata.normalize("NFKD", text))
    return unicodedata.normalize("NFC", bare).replace("’", "'")


@cache
def _to_simplified() -> opencc.OpenCC:
    return opencc.OpenCC("t2s")


class _Variants(dict[int, str]):
    """A table for `str.translate`. By character, so a part of a text is spelt as in the whole."""

    def __missing__(self, code: int) -> str:
        character = chr(code)
        self[code] = _to_simplified().convert(character) if has_han(character) else character
        return self[code]


_VARIANTS = _Variants({ord("ı"): "i"})


def unified(text: str) -> str:
    """The `plain` text with Simplified for Traditional Chinese, and one small letter for `I`."""
    return text if text.isascii() else plain(text).translate(_VARIANTS)


def fold(text: str) -> str:
    """The form in which two texts are compared literally."""
    return unified(text).casefold()


def pieces(text: str) -> list[str]:
    """Words, code-like names and runs of Chinese, in order and in their own letter case."""
    return _PIECE.findall(plain(text))


@lru_cache(maxsize=20_000)
def stem(word: str) -> str:
    """The stem of a lower-case word. A stemmer may not be shared by threads; a new one is cheap."""
    return str(Stemmer.Stemmer("english", 0).stemWord(word))


def bigrams(run: str) -> list[str]:
    return [run[start : start + 2] for start in range(len(run) - 1)]


@lru_cache(maxsize=20_000)
def word_terms(piece: str) -> tuple[str, ...]:
    """The terms of a piece that is not Chinese: the whole first, then any parts."""
    whole = _CLITIC.sub("", piece.casefold()).replace("'", "")
    parts = _PART.findall(whole)
    if parts != [whole]:
        return (whole, *map(stem, parts))
    humps = _HUMP.findall(piece) if piece.isascii() and piece.isalpha() else []
    if len(humps) < 2:
        return (stem(whole),)
    return (stem(whole), *(stem(hump.lower()) for hump in humps if len(hump) > 2))


def terms(text: str) -> list[str]:
    found: list[str] = []
    for piece in pieces(unified(text)):
        found += [*piece, *bigrams(piece)] if has_han(piece) else word_terms(piece)
    return found

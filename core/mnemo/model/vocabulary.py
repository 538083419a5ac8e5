"""Text to a model's token numbers, by sentencepiece or by byte-level BPE.

BPE runs on tiktoken, which gives the numbers that `tokenizers` does with a third of its memory.
"""

import json
import unicodedata
from pathlib import Path
from typing import Protocol

from mnemo.model.folder import PIECES, Family
from mnemo.model.pieces import SPACE

BYTES_AS_TEXT = "latin-1"


class Vocabulary(Protocol):
    start: int
    end: int

    def split(self, line: str, *, first: bool) -> list[tuple[int, str]]:
        """Each token's number and piece. A piece that starts a word starts with `SPACE`."""


class SentencePieces:
    """Numbered as XLM-R does: these three, and sentencepiece's other ids plus one."""

    start, end, unknown = 0, 2, 3

    def __init__(self, path: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        self._processor = SentencePieceProcessor(model_proto=path.read_bytes())

    def split(self, line: str, *, first: bool) -> list[tuple[int, str]]:
        pieces = self._processor.encode(line, out_type=str)
        known = self._processor.piece_to_id(pieces)
        numbers = (number + 1 if number else self.unknown for number in known)
        return list(zip(numbers, pieces, strict=True))


class BytePairs:
    """The file lists the tokens in the order of their numbers, which is also that of merging."""

    def __init__(self, path: Path) -> None:
        from tiktoken import Encoding

        data = json.loads(path.read_bytes())
        self.start, self.end = int(data["start"]), int(data["end"])
        ranks = {token.encode(BYTES_AS_TEXT): rank for rank, token in enumerate(data.pop("tokens"))}
        self._known = len(ranks)
        # tiktoken needs every byte. The original drops those that its vocabulary lacks.
        for byte in range(256):
            ranks.setdefault(bytes([byte]), len(ranks))
        self._encoding = Encoding(
            path.name, pat_str=data["pattern"], mergeable_ranks=ranks, special_tokens={}
        )
        ranks.clear()  # tiktoken has its own copy, and would keep these 25 MB only to be pickled.

    def split(self, line: str, *, first: bool) -> list[tuple[int, str]]:
        words = line.split()
        found = self._encoding.encode_ordinary(" ".join(words if first else ["", *words]))
        numbers = [number for number in found if number < self._known]
        texts = (
            token.decode(errors="replace") for token in self._encoding.decode_tokens_bytes(numbers)
        )
        pieces = (unicodedata.normalize("NFKC", text).replace(" ", SPACE) for text in texts)
        return list(zip(numbers, pieces, strict=True))


def load(folder: Path, family: Family) -> Vocabulary:
    path = folder / family.vocabulary
    return SentencePieces(path) if family.vocabulary == PIECES else BytePairs(path)

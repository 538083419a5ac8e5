"""From a model's safetensors to an int8 ONNX graph and a word table, without torch.

The word table is most of the weights and a text needs a few rows of it, so it stays outside the
graph. Run as `python -m mnemo.model.convert ORIGINAL TARGET`: a process of its own gives its
memory back.
"""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from typing import Any

import ml_dtypes  # noqa: F401  It teaches numpy bfloat16.
import numpy as np
from safetensors import SafetensorError, safe_open
from sentencepiece import SentencePieceProcessor

from mnemo.errors import MnemoError
from mnemo.model.folder import (
    BERT,
    CONFIG,
    FAMILIES,
    FORMAT,
    GRAPH,
    MODERNBERT,
    WEIGHTS,
    WORD_ROW,
    WORDS,
    Family,
    write_manifest,
)
from mnemo.model.graphs import Bert, Graph, ModernBert, quantize
from mnemo.model.vocabulary import BYTES_AS_TEXT

GRAPHS: dict[Family, type[Graph]] = {BERT: Bert, MODERNBERT: ModernBert}
WORD_LIMIT = 127
WORDS_AT_ONCE = 8192


def convert(original: Path, target: Path) -> None:
    """Write the converted model into the existing folder `target`."""
    try:
        config = json.loads((original / CONFIG).read_bytes())
        family = _family(config)
        graph = GRAPHS[family]
        write_vocabulary = _copy_pieces if family is BERT else _write_merges
        needed = write_vocabulary(original / family.tokenizer, target / family.vocabulary)
        with safe_open(original / WEIGHTS, framework="numpy") as weights:
            table = weights.get_slice(graph.word_table)
            if table.get_shape()[0] < needed:
                raise MnemoError(f"{family.tokenizer} has more pieces than {WEIGHTS} has words")
            _write_words(table, target / WORDS)
            (target / GRAPH).write_bytes(graph(weights, config).serialized())
        write_manifest(target, _name(original, family), family)
    except KeyError as error:
        raise MnemoError(f"{CONFIG} lacks {error}") from error
    except (OSError, ValueError, TypeError, RuntimeError, SafetensorError) as error:
        raise MnemoError(str(error)) from error


def _family(config: dict[str, Any]) -> Family:
    if not (family := FAMILIES.get(config["model_type"])):
        known = " or ".join(FAMILIES)
        raise MnemoError(f"its model_type is {config['model_type']}, and Mnemo needs {known}")
    for key, needed in GRAPHS[family].needs.items():
        if config[key] != needed:
            raise MnemoError(f"its {key} is {config[key]}, and Mnemo needs {needed}")
    return family


def _name(original: Path, family: Family) -> str:
    whole = hashlib.sha256()
    for name in family.original_files:
        with (original / name).open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return f"{whole.hexdigest()[:16]}-int8-v{FORMAT}"


def _copy_pieces(source: Path, target: Path) -> int:
    """Returns how many rows the word table needs, as `_write_merges` does."""
    shutil.copyfile(source, target)
    return int(SentencePieceProcessor(model_proto=source.read_bytes()).get_piece_size()) + 1


def _write_merges(source: Path, target: Path) -> int:
    try:
        tokenizer = json.loads(source.read_bytes())
        numbers = tokenizer["model"]["vocab"]
        split, _ = tokenizer["pre_tokenizer"]["pretokenizers"]
        start, _, end = tokenizer["post_processor"]["single"]
        special = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
        byte_of = _byte_alphabet()
        tokens = [bytes(map(byte_of.__getitem__, one)) for one in sorted(numbers, key=numbers.get)]
        merges = {
            "pattern": split["pattern"]["Regex"],
            "start": special[start["SpecialToken"]["id"]],
            "end": special[end["SpecialToken"]["id"]],
            "tokens": [token.decode(BYTES_AS_TEXT) for token in tokens],
        }
    except (KeyError, TypeError, ValueError) as error:
        raise MnemoError(f"{source.name} is not a byte-level BPE that Mnemo can read") from error
    target.write_text(json.dumps(merges, ensure_ascii=False, separators=(",", ":")), "utf-8")
    return max(len(tokens), int(max(special.values())) + 1)


def _byte_alphabet() -> dict[str, int]:
    """tokenizer.json spells a visible byte as itself, and the others as the characters from 256."""
    visible = [*range(0x21, 0x7F), *range(0xA1, 0xAD), *range(0xAE, 0x100)]
    others = [byte for byte in range(256) if byte not in visible]
    return {chr(byte): byte for byte in visible} | {chr(n): b for n, b in enumerate(others, 256)}


def _write_words(table: Any, path: Path) -> None:
    count = table.get_shape()[0]
    with path.open("wb") as file:
        for start in range(0, count, WORDS_AT_ONCE):
            block = table[start : min(start + WORDS_AT_ONCE, count)]
            rows = np.empty(len(block), WORD_ROW)
            rows["values"], rows["scale"] = quantize(block, WORD_LIMIT)
            file.write(rows.tobytes())


if __name__ == "__main__":
    try:
        convert(*map(Path, sys.argv[1:]))
    except MnemoError as failure:
        sys.exit(str(failure))

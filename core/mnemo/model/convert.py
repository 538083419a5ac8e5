"""From a BERT's safetensors to an int8 ONNX graph and a word table, without torch.

The word table is four fifths of the weights and a text needs a few rows of it, so it stays outside
the graph. Run as `python -m mnemo.model.convert ORIGINAL TARGET`: a process of its own gives its
memory back.
"""

import hashlib
import json
import shutil
import sys
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper
from safetensors import SafetensorError, safe_open
from sentencepiece import SentencePieceProcessor

from mnemo.errors import MnemoError
from mnemo.model.folder import (
    CONFIG,
    DIMENSIONS,
    FORMAT,
    GRAPH,
    MAX_TOKENS,
    ORIGINAL_FILES,
    PIECES,
    WEIGHTS,
    WORD_ROW,
    WORDS,
    write_manifest,
)

ARCHITECTURE = {"model_type": "bert", "hidden_size": DIMENSIONS, "hidden_act": "gelu"}
# Processors without VNNI add pairs of products in 16 bits, which larger weights would overflow.
WEIGHT_LIMIT = 63
WORD_LIMIT = 127
WORDS_AT_ONCE = 8192
FUSED_OPERATORS = "com.microsoft"
OPSET = 17
IR_VERSION = 8


def convert(original: Path, target: Path) -> None:
    """Write the converted model into the existing folder `target`."""
    try:
        config = json.loads((original / CONFIG).read_bytes())
        for key, needed in ARCHITECTURE.items():
            if config[key] != needed:
                raise MnemoError(f"its {key} is {config[key]}, and Mnemo needs {needed}")
        pieces = SentencePieceProcessor(model_proto=(original / PIECES).read_bytes())
        with safe_open(original / WEIGHTS, framework="numpy") as weights:
            _write_words(weights, pieces.get_piece_size(), target / WORDS)
            (target / GRAPH).write_bytes(_Bert(weights, config).serialized())
        shutil.copyfile(original / PIECES, target / PIECES)
        write_manifest(target, _name(original))
    except KeyError as error:
        raise MnemoError(f"{CONFIG} lacks {error}") from error
    except (OSError, ValueError, TypeError, RuntimeError, SafetensorError) as error:
        raise MnemoError(str(error)) from error


def _name(original: Path) -> str:
    whole = hashlib.sha256()
    for name in ORIGINAL_FILES:
        with (original / name).open("rb") as file:
            whole.update(hashlib.file_digest(file, "sha256").digest())
    return f"{whole.hexdigest()[:16]}-int8-v{FORMAT}"


def _quantize(rows: NDArray[Any], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Integers within ±limit, and a column with each row's scale."""
    rows = rows.astype(np.float32)
    scales = np.abs(rows).max(axis=1, keepdims=True) / limit
    scales[scales == 0] = 1
    return np.rint(rows / scales).astype(np.int8), scales


def _write_words(weights: Any, piece_count: int, path: Path) -> None:
    table = weights.get_slice("embeddings.word_embeddings.weight")
    count = table.get_shape()[0]
    if count <= piece_count:
        raise MnemoError(f"{PIECES} has more pieces than {WEIGHTS} has words")
    with path.open("wb") as file:
        for start in range(0, count, WORDS_AT_ONCE):
            block = table[start : min(start + WORDS_AT_ONCE, count)]
            rows = np.empty(len(block), WORD_ROW)
            rows["values"], rows["scale"] = _quantize(block, WORD_LIMIT)
            file.write(rows.tobytes())


class _Bert:
    """The graph of one unpadded text: `words` and their `positions` in, token vectors out."""

    def __init__(self, weights: Any, config: dict[str, Any]) -> None:
        self._weights = weights
        self._config = config
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    def serialized(self) -> bytes:
        hidden = self._embeddings()
        for layer in range(self._config["num_hidden_layers"]):
            hidden = self._layer(hidden, f"encoder.layer.{layer}")
        shape: list[int | str] = [1, "tokens", DIMENSIONS]
        inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, shape),
            helper.make_tensor_value_info("positions", TensorProto.INT64, shape[:2]),
        ]
        output = helper.make_tensor_value_info(hidden, TensorProto.FLOAT, shape)
        model = helper.make_model(
            helper.make_graph(self._nodes, "bert", inputs, [output], self._constants),
            opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid(FUSED_OPERATORS, 1)],
            ir_version=IR_VERSION,
        )
        return bytes(model.SerializeToString())

    def _embeddings(self) -> str:
        table = self._tensor("embeddings.position_embeddings.weight")[:MAX_TOKENS]
        table = table + self._tensor("embeddings.token_type_embeddings.weight")[0]
        placed = self._node("Gather", self._constant(table), "positions", domain="")
        return self._add_and_normalize("words", placed, "embeddings")

    def _layer(self, hidden: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        attended = self._node(
            "MultiHeadAttention",
            *(self._dense(hidden, part) for part in parts),
            num_heads=self._config["num_attention_heads"],
        )
        attended = self._dense(attended, f"{name}.attention.output.dense")
        hidden = self._add_and_normalize(attended, hidden, f"{name}.attention.output")
        wide = self._node("Gelu", self._dense(hidden, f"{name}.intermediate.dense"))
        narrow = self._dense(wide, f"{name}.output.dense")
        return self._add_and_normalize(narrow, hidden, f"{name}.output")

    def _dense(self, source: str, name: str) -> str:
        values, scales = _quantize(self._tensor(f"{name}.weight"), WEIGHT_LIMIT)
        no_zero_point = ""
        return self._node(
            "DynamicQuantizeMatMul",
            source,
            self._constant(values.T),
            self._constant(scales.ravel()),
            no_zero_point,
            self._constant(self._tensor(f"{name}.bias")),
        )

    def _add_and_normalize(self, source: str, skipped: str, name: str) -> str:
        """Two plain operators take an eighth off a query's time against the fused one."""
        return self._node(
            "LayerNormalization",
            self._node("Add", source, skipped, domain=""),
            self._constant(self._tensor(f"{name}.LayerNorm.weight")),
            self._constant(self._tensor(f"{name}.LayerNorm.bias")),
            domain="",
            epsilon=float(self._config["layer_norm_eps"]),
        )

    def _tensor(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights.get_tensor(name), np.float32)

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def _node(
        self, operator: str, *inputs: str, domain: str = FUSED_OPERATORS, **attributes: Any
    ) -> str:
        name = f"{operator}{len(self._nodes)}"
        self._nodes.append(helper.make_node(operator, inputs, [name], domain=domain, **attributes))
        return name


if __name__ == "__main__":
    try:
        convert(*map(Path, sys.argv[1:]))
    except MnemoError as failure:
        sys.exit(str(failure))

"""Text to vectors, with a converted model on onnxruntime.

Activations are quantised as they flow, so a text in a batch would get a vector that depends on its
neighbours. Each call therefore runs one text.
"""

import mmap
import os
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from mnemo.model.exiting import delaying_exit
from mnemo.model.folder import DIMENSIONS, GRAPH, PIECES, WORD_ROW, WORDS, Thresholds, verify
from mnemo.model.pieces import SPACE, WINDOW, windows

__all__ = ["DIMENSIONS", "Encoder", "Encoding"]

# The model numbers its words as XLM-R does: these three, and sentencepiece's other ids plus one.
START, END, UNKNOWN = 0, 2, 3
LOG_ERRORS_ONLY = 3


@dataclass(frozen=True)
class Encoding:
    """Unit vectors: `pooled` for the whole text, and a row of `tokens` for each of its `pieces`."""

    pooled: NDArray[np.float32]
    tokens: NDArray[np.float32]
    pieces: list[str]


@dataclass(frozen=True)
class Inputs:
    pieces: list[str]
    arrays: dict[str, NDArray[Any]]


class Encoder:
    """A loaded model. Any number of threads may use it at once."""

    def __init__(self, folder: Path) -> None:
        from sentencepiece import SentencePieceProcessor

        self.name = verify(folder).name
        self.thresholds = Thresholds(alike=0.6, answers=0.45)
        self._session = _open_session(folder / GRAPH)
        self._tokenizer = SentencePieceProcessor(model_proto=(folder / PIECES).read_bytes())
        with (folder / WORDS).open("rb") as file:
            self._mapping = mmap.mmap(file.fileno(), 0, access=mmap.ACCESS_READ)
        self._words = np.frombuffer(self._mapping, np.dtype(WORD_ROW))

    def encode(self, text: str) -> Encoding:
        return self.run(self.inputs(text))

    def inputs(self, text: str) -> Inputs:
        """Of the start of the text, as much as the model reads at once."""
        return self._looked_up(self._pieces(text)[:WINDOW])

    def encode_parts(self, text: str) -> list[Encoding]:
        """The whole text, in windows that end with a sentence where they can."""
        lines = [self._pieces(line) for line in text.split("\n")]
        return [self.run(self._looked_up(window)) for window in windows(lines)]

    @delaying_exit()
    def _pieces(self, text: str) -> list[str]:
        # A lone surrogate has no UTF-8 form, and sentencepiece would refuse the text.
        return list(self._tokenizer.encode(text.encode(errors="ignore").decode(), out_type=str))

    @delaying_exit()
    def _looked_up(self, pieces: list[str]) -> Inputs:
        pieces = pieces or [SPACE]
        known = self._tokenizer.piece_to_id(pieces)
        rows = self._words[[START, *(number + 1 if number else UNKNOWN for number in known), END]]
        if hasattr(mmap, "MADV_DONTNEED"):
            # Linux maps the pages around each row too, and soon counts the whole table as ours.
            self._mapping.madvise(mmap.MADV_DONTNEED)
        arrays = {
            "words": (rows["values"] * rows["scale"])[np.newaxis],
            "positions": np.arange(len(rows), dtype=np.int64)[np.newaxis],
        }
        return Inputs(pieces, arrays)

    @delaying_exit()
    def run(self, inputs: Inputs) -> Encoding:
        hidden = self._session.run(None, inputs.arrays)[0][0]
        return Encoding(_unit(hidden.mean(axis=0)), _unit(hidden[1:-1]), inputs.pieces)


def _open_session(graph: Path) -> Any:
    # onnxruntime reports its use to Microsoft unless this is set before it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    # A second thread helps only if it spins, and then doubles a query's time on a busy computer.
    options.intra_op_num_threads = 1
    options.log_severity_level = LOG_ERRORS_ONLY
    return onnxruntime.InferenceSession(
        graph,
        options,
        providers=["CPUExecutionProvider"],
        disabled_optimizers=["SkipLayerNormFusion"],  # The fused operator is the slower one.
    )


def _unit(vectors: NDArray[np.float32]) -> NDArray[np.float32]:
    lengths: NDArray[np.float32] = np.linalg.norm(vectors, axis=-1, keepdims=True)
    return vectors / lengths

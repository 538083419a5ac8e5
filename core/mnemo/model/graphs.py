"""The ONNX graph of one unpadded text: `words` and their `positions` in, token vectors out."""

from abc import ABC, abstractmethod
from functools import reduce
from typing import Any, ClassVar

import numpy as np
from numpy.typing import NDArray
from onnx import NodeProto, TensorProto, helper, numpy_helper

from mnemo.model.folder import DIMENSIONS, MAX_TOKENS

# Processors without VNNI add pairs of products in 16 bits, which larger weights would overflow.
WEIGHT_LIMIT = 63
_PAIR = np.array([[1, 1], [1, -1]], np.float32) / np.float32(2**0.5)
HADAMARD = reduce(np.kron, [_PAIR] * 4)
"""A rotation that spreads one large value over its sixteen neighbours."""
HIDDEN = -1e4
"""Added to an attention score, it leaves that token no weight."""
FUSED_OPERATORS = "com.microsoft"
OPSET = 17
IR_VERSION = 8


def quantize(rows: NDArray[Any], limit: int) -> tuple[NDArray[np.int8], NDArray[np.float32]]:
    """Integers within ±limit, and a column with each row's scale."""
    rows = rows.astype(np.float32)
    scales = np.abs(rows).max(axis=1, keepdims=True) / limit
    scales[scales == 0] = 1
    return np.rint(rows / scales).astype(np.int8), scales


class Graph(ABC):
    word_table: str
    needs: ClassVar[dict[str, object]]
    """What config.json must say."""

    def __init__(self, weights: Any, config: dict[str, Any]) -> None:
        self._weights = weights
        self._config = config
        self._nodes: list[NodeProto] = []
        self._constants: list[TensorProto] = []

    @abstractmethod
    def _output(self) -> str: ...

    def serialized(self) -> bytes:
        hidden = self._output()
        shape: list[int | str] = [1, "tokens", DIMENSIONS]
        inputs = [
            helper.make_tensor_value_info("words", TensorProto.FLOAT, shape),
            helper.make_tensor_value_info("positions", TensorProto.INT64, shape[:2]),
        ]
        output = helper.make_tensor_value_info(hidden, TensorProto.FLOAT, shape)
        name = self._config["model_type"]
        model = helper.make_model(
            helper.make_graph(self._nodes, name, inputs, [output], self._constants),
            opset_imports=[helper.make_opsetid("", OPSET), helper.make_opsetid(FUSED_OPERATORS, 1)],
            ir_version=IR_VERSION,
        )
        return bytes(model.SerializeToString())

    def _product(self, source: str, weight: NDArray[np.float32], *bias: NDArray[np.float32]) -> str:
        values, scales = quantize(weight, WEIGHT_LIMIT)
        no_zero_point = ""
        return self._fused(
            "DynamicQuantizeMatMul",
            source,
            self._constant(values.T),
            self._constant(scales.ravel()),
            no_zero_point,
            *map(self._constant, bias),
        )

    def _tensor(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights.get_tensor(name), np.float32)

    def _constant(self, array: NDArray[Any]) -> str:
        name = f"constant{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(array, name))
        return name

    def _node(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self._outputs(1, operator, *inputs, **attributes)[0]

    def _outputs(self, count: int, operator: str, *inputs: str, **attributes: Any) -> list[str]:
        names = [f"{operator}{len(self._nodes)}_{output}" for output in range(count)]
        self._nodes.append(helper.make_node(operator, inputs, names, **attributes))
        return names

    def _fused(self, operator: str, *inputs: str, **attributes: Any) -> str:
        return self._node(operator, *inputs, domain=FUSED_OPERATORS, **attributes)


class Bert(Graph):
    word_table = "embeddings.word_embeddings.weight"
    needs: ClassVar = {"hidden_size": DIMENSIONS, "hidden_act": "gelu"}

    def _output(self) -> str:
        table = self._tensor("embeddings.position_embeddings.weight")[:MAX_TOKENS]
        table = table + self._tensor("embeddings.token_type_embeddings.weight")[0]
        placed = self._node("Gather", self._constant(table), "positions")
        hidden = self._add_and_normalize("words", placed, "embeddings")
        for layer in range(self._config["num_hidden_layers"]):
            hidden = self._layer(hidden, f"encoder.layer.{layer}")
        return hidden

    def _layer(self, hidden: str, name: str) -> str:
        parts = [f"{name}.attention.self.{part}" for part in ("query", "key", "value")]
        attended = self._fused(
            "MultiHeadAttention",
            *(self._dense(hidden, part) for part in parts),
            num_heads=self._config["num_attention_heads"],
        )
        attended = self._dense(attended, f"{name}.attention.output.dense")
        hidden = self._add_and_normalize(attended, hidden, f"{name}.attention.output")
        wide = self._fused("Gelu", self._dense(hidden, f"{name}.intermediate.dense"))
        narrow = self._dense(wide, f"{name}.output.dense")
        return self._add_and_normalize(narrow, hidden, f"{name}.output")

    def _dense(self, source: str, name: str) -> str:
        return self._product(source, self._tensor(f"{name}.weight"), self._tensor(f"{name}.bias"))

    def _add_and_normalize(self, source: str, skipped: str, name: str) -> str:
        """Two plain operators take an eighth off a query's time against the fused one."""
        return self._node(
            "LayerNormalization",
            self._node("Add", source, skipped),
            self._constant(self._tensor(f"{name}.LayerNorm.weight")),
            self._constant(self._tensor(f"{name}.LayerNorm.bias")),
            epsilon=float(self._config["layer_norm_eps"]),
        )


class ModernBert(Graph):
    word_table = "embeddings.tok_embeddings.weight"
    needs: ClassVar = {
        "hidden_size": DIMENSIONS,
        "hidden_activation": "silu",
        "attention_bias": False,
        "mlp_bias": False,
        "norm_bias": False,
    }

    def _output(self) -> str:
        config = self._config
        everywhere = self._rotations(config["global_rope_theta"]), ""
        nearby = self._rotations(config["local_rope_theta"]), self._local_mask()
        hidden = self._normalized("words", "embeddings.norm")
        for layer in range(config["num_hidden_layers"]):
            name = f"layers.{layer}"
            source = self._normalized(hidden, f"{name}.attn_norm") if layer else hidden
            reach = nearby if layer % config["global_attn_every_n_layers"] else everywhere
            hidden = self._node("Add", hidden, self._attention(source, f"{name}.attn", *reach))
            source = self._normalized(hidden, f"{name}.mlp_norm")
            hidden = self._node("Add", hidden, self._gated(source, f"{name}.mlp"))
        return self._normalized(hidden, "final_norm")

    def _rotations(self, theta: float) -> list[str]:
        head = DIMENSIONS // self._config["num_attention_heads"]
        angles = np.outer(np.arange(MAX_TOKENS), theta ** -(np.arange(0, head, 2) / head))
        return [self._constant(part(angles).astype(np.float32)) for part in (np.cos, np.sin)]

    def _local_mask(self) -> str:
        places = np.arange(MAX_TOKENS)
        far = abs(places[:, np.newaxis] - places) > self._config["local_attention"] // 2
        table = self._constant(np.where(far, HIDDEN, 0).astype(np.float32)[np.newaxis, np.newaxis])
        used = self._node("Squeeze", "positions", self._constant(np.zeros(1, np.int64)))
        return self._node("Gather", self._node("Gather", table, used, axis=2), used, axis=3)

    def _attention(self, source: str, name: str, rotations: list[str], mask: str) -> str:
        heads = self._config["num_attention_heads"]
        parts = np.split(self._tensor(f"{name}.Wqkv.weight"), 3)
        query, key, value = (self._product(source, part) for part in parts)
        query, key = (
            self._fused("RotaryEmbedding", part, "positions", *rotations, num_heads=heads)
            for part in (query, key)
        )
        no_bias = no_padding = ""
        attended = self._fused(
            "MultiHeadAttention", query, key, value, no_bias, no_padding, mask, num_heads=heads
        )
        return self._product(attended, self._tensor(f"{name}.Wo.weight"))

    def _gated(self, source: str, name: str) -> str:
        parts = np.split(self._tensor(f"{name}.Wi.weight"), 2)
        wide, gate = (self._product(source, part) for part in parts)
        silu = self._fused("QuickGelu", wide, alpha=1.0)
        return self._levelled_product(
            self._node("Mul", silu, gate), self._tensor(f"{name}.Wo.weight")
        )

    def _levelled_product(self, source: str, weight: NDArray[np.float32]) -> str:
        """A few of these inputs are huge, and would drown the others in the text's one scale.

        So they are spread, and each token is brought to the same size for the product. That is
        as exact as a scale for each block (MatMulNBits), and takes half the time.
        """
        width, block = weight.shape[1], len(HADAMARD)
        blocks = self._node("Reshape", source, self._constant(np.array([-1, block], np.int64)))
        turned = self._node("MatMul", blocks, self._constant(HADAMARD))
        spread = self._node("Reshape", turned, self._constant(np.array([1, -1, width], np.int64)))
        ones = self._constant(np.ones(width, np.float32))
        level, gain = self._outputs(2, "SimplifiedLayerNormalization", spread, ones, epsilon=1e-12)
        turned_too = (weight.reshape(-1, block) @ HADAMARD).reshape(weight.shape)
        return self._node("Div", self._product(level, turned_too), gain)

    def _normalized(self, source: str, name: str) -> str:
        scale = self._constant(self._tensor(f"{name}.weight"))
        epsilon = float(self._config["norm_eps"])
        return self._node("LayerNormalization", source, scale, epsilon=epsilon)

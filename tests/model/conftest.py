"""A tiny BERT with random weights, and a hub on loopback that serves it."""

import hashlib
import io
import json
import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
import pytest
from safetensors.numpy import save_file
from sentencepiece import SentencePieceTrainer

from mnemo.model import hub
from mnemo.model.convert import convert
from mnemo.model.folder import BERT, CONFIG, DIMENSIONS, PIECES, WEIGHTS

CORPUS = [
    "The quick brown fox jumps over the lazy dog.",
    "Use pnpm, not npm! Which port is it? It is 8041.",
    "数据库每周五做备份。",
]
WORDS = 100
WIDE = 64
LAYERS = 2


def tiny_weights():
    random = np.random.default_rng(7)
    shapes = {
        "embeddings.word_embeddings.weight": (WORDS, DIMENSIONS),
        "embeddings.position_embeddings.weight": (512, DIMENSIONS),
        "embeddings.token_type_embeddings.weight": (2, DIMENSIONS),
    }
    norms = ["embeddings"]
    for layer in (f"encoder.layer.{number}" for number in range(LAYERS)):
        norms += [f"{layer}.attention.output", f"{layer}.output"]
        square = ["self.query", "self.key", "self.value", "output.dense"]
        dense = {f"attention.{name}": (DIMENSIONS, DIMENSIONS) for name in square}
        dense |= {"intermediate.dense": (WIDE, DIMENSIONS), "output.dense": (DIMENSIONS, WIDE)}
        for name, shape in dense.items():
            shapes |= {f"{layer}.{name}.weight": shape, f"{layer}.{name}.bias": shape[:1]}
    for name in norms:
        shapes |= {f"{name}.LayerNorm.{part}": (DIMENSIONS,) for part in ("weight", "bias")}
    return {
        name: random.normal(name.endswith("LayerNorm.weight"), 0.06, shape).astype(np.float32)
        for name, shape in shapes.items()
    }


@pytest.fixture(scope="session")
def original(tmp_path_factory):
    folder = tmp_path_factory.mktemp("original")
    pieces = io.BytesIO()
    SentencePieceTrainer.train(
        sentence_iterator=iter(CORPUS),
        model_writer=pieces,
        vocab_size=WORDS - 1,
        hard_vocab_limit=False,
        minloglevel=2,
    )
    (folder / PIECES).write_bytes(pieces.getvalue())
    config = {
        "model_type": "bert",
        "hidden_size": DIMENSIONS,
        "hidden_act": "gelu",
        "num_hidden_layers": LAYERS,
        "num_attention_heads": 12,
        "layer_norm_eps": 1e-12,
    }
    (folder / CONFIG).write_text(json.dumps(config), encoding="utf-8")
    save_file(tiny_weights(), folder / WEIGHTS)
    return folder


@pytest.fixture(scope="session")
def converted(original, tmp_path_factory):
    folder = tmp_path_factory.mktemp("converted")
    convert(original, folder)
    return folder


class MockHub(ThreadingHTTPServer):
    """Redirects to a file store, as Hugging Face does. Its faults affect the weights only."""

    def __init__(self, files):
        super().__init__(("127.0.0.1", 0), HubHandler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.files = files
        self.asked = []
        self.starts = []
        self.status = None
        self.ranges = True
        # How many bytes each of the next answers brings before it is cut off.
        self.cuts = []
        # While this is clear, an answer stops halfway.
        self.flowing = threading.Event()
        self.flowing.set()


class HubHandler(BaseHTTPRequestHandler):
    def do_GET(self):
        name = self.path.rpartition("/")[2]
        if "/resolve/" in self.path:
            self.server.asked.append(self.path)
            self.answer(302, {"Location": f"/store/{name}", "Content-Length": 0})
        elif name != WEIGHTS:
            self.answer(200, {"Content-Length": len(self.server.files[name])})
            self.wfile.write(self.server.files[name])
        elif self.server.status:
            self.answer(self.server.status, {"Content-Length": 0})
        else:
            self.send_weights(self.server.files[name])

    def send_weights(self, whole):
        start = int(self.headers.get("Range", "bytes=0-")[6:-1]) if self.server.ranges else 0
        self.server.starts.append(start)
        body = whole[start:]
        self.answer(206 if start else 200, {"Content-Length": len(body)})
        if self.server.cuts:
            body = body[: self.server.cuts.pop(0)]
        self.wfile.write(body[: len(body) // 2])
        self.server.flowing.wait()
        self.wfile.write(body[len(body) // 2 :])

    def answer(self, status, headers):
        self.send_response(status)
        for name, value in headers.items():
            self.send_header(name, value)
        self.end_headers()

    def log_message(self, *_):
        pass


@pytest.fixture
def mock_hub(original, monkeypatch, user_home):
    files = {name: (original / name).read_bytes() for name in BERT.original_files}
    pinned = tuple(
        hub.PinnedFile(name, len(data), hashlib.sha256(data).hexdigest())
        for name, data in files.items()
    )
    monkeypatch.setattr(hub, "RELEASE", hub.Release("maker/tiny", "0123456789abcdef", pinned))
    # Windows finds its cache folder without the environment, unless platformdirs is told.
    monkeypatch.setenv("WIN_PD_OVERRIDE_LOCAL_APPDATA", str(user_home / "AppData/Local"))
    with MockHub(files) as server:
        monkeypatch.setenv("HF_ENDPOINT", server.url)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.flowing.set()
        server.shutdown()

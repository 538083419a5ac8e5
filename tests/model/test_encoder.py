import math
import os
import shutil
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st
from safetensors.numpy import load_file, save_file
from sentencepiece import SentencePieceProcessor

from mnemo.model.convert import convert
from mnemo.model.encoder import DIMENSIONS, Encoder
from mnemo.model.folder import PIECES, WEIGHTS
from tests.real_model import real_model_folder


@pytest.fixture(scope="module")
def tiny(converted):
    return Encoder(converted)


@pytest.fixture(scope="module")
def real():
    return Encoder(real_model_folder())


def float_bert(weights, ids):
    def dense(x, name):
        return x @ weights[f"{name}.weight"].T + weights[f"{name}.bias"]

    def norm(x, name):
        x = (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)
        return x * weights[f"{name}.LayerNorm.weight"] + weights[f"{name}.LayerNorm.bias"]

    hidden = norm(
        weights["embeddings.word_embeddings.weight"][ids]
        + weights["embeddings.position_embeddings.weight"][: len(ids)]
        + weights["embeddings.token_type_embeddings.weight"][0],
        "embeddings",
    )
    for layer in ("encoder.layer.0", "encoder.layer.1"):
        query, key, value = (
            dense(hidden, f"{layer}.attention.self.{part}").reshape(-1, 12, 32).swapaxes(0, 1)
            for part in ("query", "key", "value")
        )
        scores = np.exp(query @ key.swapaxes(1, 2) / math.sqrt(32))
        mixed = (scores / scores.sum(-1, keepdims=True) @ value).swapaxes(0, 1)
        attended = dense(mixed.reshape(hidden.shape), f"{layer}.attention.output.dense")
        hidden = norm(hidden + attended, f"{layer}.attention.output")
        wide = dense(hidden, f"{layer}.intermediate.dense")
        wide = wide * (1 + np.vectorize(math.erf)(wide / math.sqrt(2))) / 2
        hidden = norm(hidden + dense(wide, f"{layer}.output.dense"), f"{layer}.output")
    return hidden


def test_the_converted_model_agrees_with_the_float_one(tiny, original):
    text = "Use pnpm for the 数据库 ☃"
    numbers = SentencePieceProcessor(model_proto=(original / PIECES).read_bytes()).encode(text)
    assert numbers[-1] == 0, "the snowman is unknown"
    ids = [0, *(number + 1 for number in numbers[:-1]), 3, 2]
    expected = float_bert(load_file(original / WEIGHTS), ids)
    encoding = tiny.encode(text)
    pooled, tokens = expected.mean(axis=0), expected[1:-1]
    assert encoding.pooled @ pooled / np.linalg.norm(pooled) > 0.999
    assert min((encoding.tokens * tokens).sum(axis=1) / np.linalg.norm(tokens, axis=1)) > 0.998


@given(text=st.text(st.characters()))
@example(text="")
@example(text=" \n\u200b\x00")
@example(text="half \ud83d pair")
@example(text="<s></s><unk>")
def test_any_text_has_unit_vectors_and_a_piece_for_each_row(tiny, text):
    for encoding in (tiny.encode(text), *tiny.encode_parts(text)):
        assert encoding.pieces
        assert encoding.tokens.shape == (len(encoding.pieces), DIMENSIONS)
        assert encoding.pooled.dtype == encoding.tokens.dtype == np.float32
        vectors = np.vstack([encoding.pooled, encoding.tokens])
        assert np.allclose(np.linalg.norm(vectors, axis=1), 1, atol=1e-5)


def test_encode_reads_both_ends_and_encode_parts_the_whole(tiny):
    text = " ".join(["The quick brown fox jumps over the lazy dog."] * 30)
    read = tiny.encode(f"fox {text} quick").pieces
    words = "".join(read).replace("▁", " ").split()
    assert (len(read), words[0], words[-1]) == (126, "fox", "quick")
    parts = ["".join(part.pieces).replace("▁", " ") for part in tiny.encode_parts(text)]
    assert len(parts) > 1
    assert "".join(parts).strip() == text
    assert all(part.endswith("dog.") for part in parts)


def test_a_short_text_is_one_part_with_the_same_vector(tiny):
    text = "Use pnpm,\r\nnot npm!"
    (part,) = tiny.encode_parts(text)
    assert np.array_equal(part.pooled, tiny.encode(text).pooled)


def test_threads_get_the_vectors_that_one_thread_gets(tiny):
    texts = [f"port {number} " * (number % 9) for number in range(100)]
    with ThreadPoolExecutor(4) as threads:
        together = list(threads.map(tiny.encode, texts))
    for text, encoding in zip(texts, together, strict=True):
        assert np.array_equal(encoding.tokens, tiny.encode(text).tokens)


def test_the_name_follows_the_weights_and_not_the_folder(tiny, original, tmp_path):
    def name_of(source, target):
        target.mkdir()
        convert(source, target)
        return Encoder(target).name

    copy = shutil.copytree(original, tmp_path / "copy")
    assert name_of(copy, tmp_path / "模型") == tiny.name
    weights = load_file(original / WEIGHTS)
    weights["embeddings.LayerNorm.bias"] = weights["embeddings.LayerNorm.bias"] + 1
    save_file(weights, copy / WEIGHTS)
    assert name_of(copy, tmp_path / "other") != tiny.name


def run_with_encoder(folder, code, **options):
    start = (
        "import sys, pathlib; from mnemo.model.encoder import Encoder\n"
        "encoder = Encoder(pathlib.Path(sys.argv[1]))\n"
    )
    command = [sys.executable, "-c", start + code, folder]
    return subprocess.run(command, capture_output=True, timeout=60, **options)


def test_onnxruntime_keeps_no_telemetry(converted, user_home):
    environment = {k: v for k, v in os.environ.items() if k != "ORT_DISABLE_TELEMETRY"}
    code = "import os; encoder.encode('fox'); print(os.environ['ORT_DISABLE_TELEMETRY'])"
    assert run_with_encoder(converted, code, env=environment).stdout.strip() == b"1"
    assert not list(user_home.iterdir())


def test_a_process_ends_cleanly_while_a_daemon_thread_encodes(converted):
    code = (
        "import threading, time\n"
        "def index():\n"
        "    while True: encoder.encode('the lazy dog ' * 9)\n"
        "for _ in range(3): threading.Thread(target=index, daemon=True).start()\n"
        "time.sleep(0.1)"
    )
    ended = run_with_encoder(converted, code)
    assert (ended.returncode, ended.stderr) == (0, b"")


def test_the_real_model_gives_the_cosines_that_its_makers_publish(real):
    queries = ["What is the tallest mountain in Japan?", "ドイツの首都はどこですか？"]
    passage = (
        "富士山は、静岡県と山梨県にまたがる活火山で、標高3776.12 mで日本最高峰の独立峰である。"
    )
    cosines = [real.encode(query).pooled @ real.encode(passage).pooled for query in queries]
    assert cosines == pytest.approx([0.8869, 0.7534], abs=0.01)


@given(text=st.text(st.characters()))
@example(text="")
@example(text="half \ud83d pair <|return|> \0\x01\U0010ffff")
@example(text="x" * 400)
def test_the_real_model_reads_any_text(real, text):
    for encoding in real.encode_parts(text):
        assert encoding.tokens.shape == (len(encoding.pieces), DIMENSIONS)
        assert np.linalg.norm(encoding.pooled) == pytest.approx(1)


def test_the_real_model_matches_meaning_across_languages(real):
    facts = ["The database is backed up every Friday", "I have a cat", "Tests run before a release"]
    vectors = np.array([real.encode(fact).pooled for fact in facts])
    for number, query in enumerate(["数据库备份", "宠物", "发布前测试"]):
        assert np.argmax(vectors @ real.encode(query).pooled) == number

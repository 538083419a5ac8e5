import pytest

from mnemo.text.glossary import BUILT_IN, learned_pairs, translations


def test_every_built_in_pair_translates_both_ways():
    for chinese, english in BUILT_IN:
        assert (chinese, english) in translations(chinese)
        assert (english, chinese) in translations(english)


def test_english_matches_by_stem_and_whole_word():
    assert translations("Caching") == [("cache", "缓存")]
    assert translations("rapid contest") == []


def test_the_longest_term_wins():
    assert translations("跑单元测试") == [("单元测试", "unit test")]
    assert translations("unit-tests") == [("unit test", "单元测试")]


def test_learned_pairs_translate_too():
    learned = [("熔断", "circuit breaker")]
    assert translations("怎么熔断", learned) == learned
    assert translations("circuit breakers", learned) == [("circuit breaker", "熔断")]


@pytest.mark.parametrize(
    ("content", "pair"),
    [
        ("缓存 (cache)", ("缓存", "cache")),
        ("cache（缓存）", ("缓存", "cache")),
        ("我们使用熔断（Circuit Breaker）保护下游", ("熔断", "circuit breaker")),
        ("Put a circuit breaker (熔断器) in front", ("熔断器", "circuit breaker")),
        ("术语：幂等 = idempotent", ("幂等", "idempotent")),
    ],
)
def test_a_spelled_out_pair_is_learned(content, pair):
    assert learned_pairs(content) == [pair]


@pytest.mark.parametrize(
    "content", ["数据库 (MySQL)", "缓存（redis）", "pnpm（推荐）", "灰度 (optional)", "run (fast)"]
)
def test_examples_and_remarks_are_not_learned(content):
    assert learned_pairs(content) == []

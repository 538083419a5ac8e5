from mnemo.text.keywords import keywords


def nowhere(word):
    return 0


def test_keywords_are_readable_words_in_order_of_position():
    assert keywords("The sessions are cached in Redis", [], nowhere) == [
        "sessions",
        "cached",
        "redis",
    ]


def test_a_repeated_word_rises_and_is_listed_once():
    assert keywords("Lint before tests; a test must pass", [], nowhere)[:2] == ["tests", "lint"]


def test_a_tag_rises():
    assert keywords("Sessions are cached in Redis", ["Redis"], nowhere)[0] == "redis"


def test_a_word_of_every_category_sinks():
    assert keywords("Code lives in Gitea", [], lambda word: 5 * (word == "code"))[-1] == "code"


def test_chinese_is_cut_into_terms():
    found = keywords("数据库每周五凌晨用pgBackRest做全量备份", [], nowhere)
    assert found == ["数据库", "周五", "凌晨", "pgbackrest", "全量", "备份"]


def test_there_are_at_most_eight():
    assert len(keywords(" ".join(f"word{n}" for n in range(99)), [], nowhere)) == 8
    assert keywords("it is 42", [], nowhere) == []

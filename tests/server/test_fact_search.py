import json
from datetime import datetime

import pytest

from mnemo.errors import MnemoError
from mnemo.facts import DAY
from mnemo.periods import start_of
from tests.processes import Stdio
from tests.repositories import repository
from tests.support import unrelated


@pytest.fixture
def found(client):
    return lambda **given: [hit["factId"] for hit in client.tool("fact_search", given)["results"]]


def test_it_replies_as_search_does(client):
    client.add_all("Sessions are cached in Redis", "Redis runs in Docker", "Likes tea")
    reply = client.tool("fact_search", {"query": "redis"})
    assert reply["count"] == 2 and reply == client.call("search", query="redis")


def test_it_only_reads_whatever_else_it_is_given(client):
    fact_id = client.add("Likes tea")
    reply = client.tool("fact_search", {"action": "remove", "fact_id": fact_id, "content": "x"})
    assert client.contents() == {"Likes tea"}
    assert "content" in reply["warnings"][0]


def test_without_a_query_it_lists_what_was_saved_since_newest_first(client, clock, found):
    saved = []
    for text in ("Likes tea", "Owns a kayak", "Deploys on Thursdays"):
        saved.append(client.add(text))
        clock.advance(days=5)
    tea, kayak, deploys = saved
    assert found() == [deploys, kayak, tea]
    assert found(since="7d") == found(limit=1) == [deploys]
    assert found(since="2026-03-05") == [deploys, kayak]
    assert found(since="7d", query="kayak") == client.search("kayak", since="7d") == []
    client.add("Likes tea")
    assert found(since="7d") == [tea, deploys]


def test_filters_narrow_with_or_without_a_query(client, found, tmp_path):
    shop = str(repository(tmp_path / "shop"))
    tool = client.add("Redis runs in Docker", category="tool_pref", tags="infra,cache")
    own = client.add("Carts expire from Redis", scope="project", project=shop, tags="cache")
    for asked in ({"project": shop}, {"project": shop, "query": "redis"}):
        assert set(found(**asked)) == set(found(**asked, tags="cache")) == {tool, own}
        assert found(**asked, scope="project") == [own]
        for narrowing in ({"scope": "global"}, {"category": "tool_pref"}, {"tags": "cache, infra"}):
            assert found(**asked, **narrowing) == [tool]
    assert found() == [tool]
    with pytest.raises(MnemoError, match="Pass `project`"):
        found(scope="project")


def test_ids_read_facts_in_full(client):
    long = "Release steps. " + " ".join(unrelated(20))
    fact_id, _ = client.add(long, summary="How to release"), client.add("Likes tea")
    (hit,) = client.tool("fact_search", {"fact_ids": [fact_id]})["results"]
    assert (hit["display"], hit["content"]) == ("How to release", long)


def test_a_pasted_error_of_20000_characters_is_a_query(either_search, client, found):
    client.add_all(*unrelated(10))
    fix = client.add("ECONNREFUSED from Redis means that the Docker container is down")
    frames = "".join(f"  at step{n} (/app/lib/file{n}.js:{n}:7)\n" for n in range(900))
    error = "Error: connect ECONNREFUSED Redis"
    assert found(query=f"{error}\n{frames}"[:20_000])[0] == fix
    assert found(query=f"{frames}\n{error}"[-20_000:])[0] == fix
    with pytest.raises(MnemoError, match=r"20,?000"):
        found(query="x" * 20_001)


def test_feedback_rates_several_facts_once_each_or_none(client):
    tea, kayak = client.add_all("Likes tea", "Owns a kayak")
    rows = client.tool("fact_feedback", {"action": "helpful", "fact_ids": [tea, kayak, tea]})
    assert [(row["fact_id"], row["helpfulCount"]) for row in rows] == [(tea, 1), (kayak, 1)]
    with pytest.raises(MnemoError, match="99"):
        client.tool("fact_feedback", {"action": "helpful", "fact_ids": [tea, 99]})
    assert client.get(tea)["helpfulCount"] == 1


@pytest.mark.parametrize(
    ("age", "days"), [("7d", 7), ("12H", 0.5), ("2 weeks ago", 14), ("3mo", 90), ("1y", 365)]
)
def test_an_age_counts_back_from_now(age, days, clock):
    assert start_of(age, clock()) == clock() - days * DAY


@pytest.mark.parametrize(
    "date", ["2026-03-01", "2026/3/1", "2026年3月1日", "2026-03", "2026-03-01T00:00"]
)
def test_a_date_starts_at_local_midnight(date, clock):
    assert start_of(date, clock()) == datetime(2026, 3, 1).timestamp()


@pytest.mark.parametrize("period", ["soon", "7", "7m", "2026-13-40", "9" * 400 + "d"])
def test_another_period_is_refused_with_examples(period, found):
    with pytest.raises(MnemoError, match="7d"):
        found(since=period)


def test_a_client_is_offered_three_short_annotated_tools_and_the_tidy_prompt():
    with Stdio() as client:
        listed = client.request("tools/list")
        (prompt,) = client.request("prompts/list")["prompts"]
        (message,) = client.request("prompts/get", name=prompt["name"])["messages"]
    assert len(json.dumps(listed)) < 7_000
    hints = {tool["name"]: tool["annotations"] for tool in listed["tools"]}
    reads = {name: one["readOnlyHint"] for name, one in hints.items()}
    assert reads == {"fact_store": False, "fact_feedback": False, "fact_search": True}
    assert all(one["openWorldHint"] is False for one in hints.values())
    assert prompt["name"] == "tidy" and "tidy" in message["content"]["text"]

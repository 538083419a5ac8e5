import pytest


@pytest.fixture
def found(client):
    def look_up(action, **arguments):
        return {hit["display"] for hit in client.call(action, **arguments)["results"]}

    return look_up


def test_probe_related_and_reason(client, found):
    sessions, both, kafka = (
        "Sessions are cached in Redis",
        "Heron feeds Redis from Kafka",
        "Kafka keeps a week",
    )
    client.add_all(sessions, both, kafka, "Likes tea")
    assert found("probe", entity="redis") == {sessions, both}
    assert found("related", entity="REDIS") == {kafka}
    assert found("reason", entities=["redis", "kafka"]) == {both}


def test_an_alias_and_a_part_of_a_name_find_the_entity(client, found):
    facts = ("Kubernetes aka K8s runs staging", "Kubernetes upgrades are quarterly")
    client.add_all(*facts, "Reviews go to Ada Lovelace", "Lunch is ordered by Ada")
    assert found("probe", entity="k8s") == set(facts)
    assert len(found("probe", entity="ada")) == 2


def test_an_unknown_name_matches_its_literal_mentions_only(client, found):
    client.add_all("发布前先跑测试", "we go by train", "the site uses django")
    assert found("probe", entity="测试") == {"发布前先跑测试"}
    assert found("probe", entity="Go") == {"we go by train"}


def test_filters_are_honoured_and_orphan_entities_go(client, found):
    kept = client.add("Prefers Redis", category="tool_pref")
    other = client.add("Heron depends on Redis")
    assert found("probe", entity="redis", category="tool_pref") == {"Prefers Redis"}
    client.rate(kept, "helpful")
    assert found("probe", entity="redis", min_trust=0.55) == {"Prefers Redis"}
    before = client.call("stats")["entities"]
    client.call("remove", fact_id=other)
    assert client.call("stats")["entities"] == before - 1
    assert found("probe", entity="heron") == set()

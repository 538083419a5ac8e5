import json

import pytest

from mnemo.memory import Memory
from mnemo.write.edits import Edit
from tests.support import Client, write_npm_store

PORT = "The staging API listens on port {}".format


def imported(memory, path, **options):
    return memory.run_import(memory.preview_import(path), **options)


@pytest.fixture
def second(tmp_path, clock):
    with Memory(tmp_path / "second", clock=clock) as other:
        yield other


@pytest.fixture
def send(tmp_path):
    def export_and_import(source, target):
        source.export(tmp_path / "all.jsonl")
        return imported(target, tmp_path / "all.jsonl")

    return export_and_import


def test_export_then_import_reproduces_a_store(
    either_search, client, memory, second, send, clock, tmp_path
):
    client.add_all(PORT(8041), PORT(8052), "Likes tea", "Erased", "Line one\u2028line two\n第三行")
    memory.add("Uses Gradle", project="/code/api", summary="build", tags="jvm")
    memory.erase([4])
    memory.keep_both(1, 2)
    memory.dismiss(5, "flagged")
    client.search("tea")
    clock.advance(days=50)
    client.call("learn")
    client.call("remove", fact_id=3)
    assert send(memory, second).added == 5
    second.export(tmp_path / "again.jsonl")
    assert (tmp_path / "again.jsonl").read_bytes() == (tmp_path / "all.jsonl").read_bytes()
    assert second.search("Gradle")[0].fact.id == 6
    assert send(memory, second).known == 5


def test_two_computers_merge_by_uuid_field_by_field(memory, second, send, clock):
    second.add("Owns a kayak")
    here = memory.add("Likes tea").fact
    send(memory, second)
    clock.advance(seconds=10)
    memory.update(here.id, Edit(content="Likes green tea"))
    clock.advance(seconds=10)
    second.rate(2, helpful=True)
    assert send(memory, second).updated == 1
    send(second, memory)
    for store, fact_id in ((memory, 1), (second, 2)):
        fact = store.get(fact_id)
        assert (fact.uuid, fact.content, fact.trust) == (here.uuid, "Likes green tea", 0.55)
        assert Client(store).contents() == {"Likes green tea", "Owns a kayak"}
    assert send(memory, second).updated == send(second, memory).updated == 0


def test_an_older_text_does_not_replace_a_later_one_and_is_reported(memory, second, send, clock):
    memory.add("Likes tea")
    send(memory, second)
    for store, text in ((memory, "Likes mate"), (second, "Likes cocoa")):
        clock.advance(seconds=10)
        store.update(1, Edit(content=text))
    assert "later text" in send(memory, second).skipped[0].reason
    assert second.get(1).content == "Likes cocoa"


def test_an_undone_archive_import_can_be_made_again(memory, second, send):
    memory.add("Likes tea")
    second.undo_run(send(memory, second).run)
    assert second.facts() == []
    send(memory, second)
    assert Client(second).contents() == {"Likes tea"}


def test_another_database_is_imported_and_left_as_it_was(client, memory, tmp_path):
    path = tmp_path / "old.db"
    rows = [{"content": "Likes tea", "trust_score": 0.9}, {"content": "Owns a kayak"}]
    write_npm_store(path, rows=rows)
    before = path.read_bytes()
    client.add("owns a kayak")
    assert (imported(memory, path).added, imported(memory, path).added) == (1, 0)
    assert client.contents(min_trust=0.9) == {"Likes tea"}
    assert path.read_bytes() == before


def test_damaged_lines_of_an_export_are_reported_and_the_rest_comes_in(memory, second, tmp_path):
    for text in ("Likes tea", "Owns a kayak", "Plays chess"):
        memory.add(text)
    path = tmp_path / "all.jsonl"
    memory.export(path)
    header, good, untrusted, cut = path.read_text().splitlines()
    record = json.loads(untrusted)
    record["fact"]["trust"] = 7
    path.write_text(
        "\r\n".join([header, "", good, json.dumps(record), cut[:40]]), "utf-16", newline=""
    )
    report = imported(second, path)
    assert (report.added, [one.where for one in report.skipped]) == (1, ["line 4", "line 5"])
    assert second.get(1) == memory.get(1)

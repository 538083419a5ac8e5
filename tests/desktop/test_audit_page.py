import sqlite3
from contextlib import closing

import pytest

from mnemo.errors import NotFoundError
from mnemo.facts import DAY
from tests.support import sql, unrelated

OLD, NEW = (
    "The staging database listens on port 5432",
    "The staging database now listens on port 6432",
)
SECRET = "The checkout account has password: Tulip-Harbor-42"
SIGNS = {
    "unhelpful": "retrievals = 40",
    "aging": f"retrieved_at = created_at - {70 * DAY}",
    "faded": "trust = 0.2",
}


@pytest.fixture
def audit(window, user):
    def run():
        page = window.open("audit")
        user.click(page.run_button)
        return page

    return run


@pytest.fixture
def add_with_sign(client, home):
    def add(kind, *contents):
        ids = client.add_all(*contents)
        for fact_id in ids:
            sql(home.database, f"UPDATE fact SET {SIGNS[kind]} WHERE id = ?", fact_id)
        return ids

    return add


@pytest.fixture
def add_duplicates(client, memory):
    """Adding would merge them, so one is edited into a repeat."""

    def add():
        short = client.add("Use pnpm for packages", tags="node")
        full = client.add("A placeholder", tags="tools")
        client.call("update", fact_id=full, content="Always use pnpm for packages.")
        return short, full

    return add


def counts(page):
    return {kind: int(tile.count.text()) for kind, tile in page.tiles.items()}


def marked(box):
    return [one.cursor.selectedText() for one in box.extraSelections()]


def dump(home):
    with closing(sqlite3.connect(home.database)) as db:
        return list(db.iterdump())


def test_it_finds_each_kind_and_changes_nothing(
    audit, user, client, home, add_with_sign, add_duplicates
):
    page = audit()
    assert page.empty.title.text() == "All is well"
    client.add_all(OLD, NEW, SECRET, ". ".join(unrelated(15)))
    add_duplicates()
    for kind, content in zip(SIGNS, ("Write clean code", "Likes tea", "Fax is down"), strict=True):
        add_with_sign(kind, content)
    client.add_all("Conformance tests run in CI nightly", "Nightly conformance tests are flaky")
    before = dump(home)
    user.keys("Ctrl+R")
    assert counts(page) == dict.fromkeys(page.tiles, 1)
    assert page.status.text() == "11 facts checked · 7 findings"
    reasons = set()
    for _ in page.tiles:
        reasons.add(page.why.text())
        assert len(page.findings.rows) == 1 and page.fixes.note.text()
        user.keys("Ctrl+]")
    assert len(reasons) == 8 and dump(home) == before


def test_each_way_to_settle_a_conflict_and_to_take_it_back(audit, user, client, memory):
    ids = client.add(OLD), client.add(NEW)
    page = audit()
    assert list(map(marked, page.fixes.pair.boxes)) == [["5432"], ["now", "6432"]]
    for key, states in {"N": ["trash", "live"], "O": ["live", "trash"], "B": ["live"] * 2}.items():
        user.keys(key)
        assert [memory.get(one).state for one in ids] == states
        assert counts(page)["conflicts"] == 0 and page.empty.isVisible()
        user.keys("Ctrl+Z")
        assert counts(page)["conflicts"] == 1 and page.findings.hasFocus()


def test_both_are_true_gives_the_trust_back_until_undone(audit, user, client):
    old, _ = client.add(OLD), client.add(NEW)
    page = audit()
    for _ in range(2):
        user.click(page.fixes.buttons["all"])
        assert client.trust(old) == pytest.approx(0.5)
        user.undo()
        assert client.trust(old) == pytest.approx(0.4)


def test_duplicates_are_merged_or_kept(audit, user, memory, add_duplicates):
    short, full = add_duplicates()
    page = audit()
    user.click(page.fixes.buttons["merge"])
    assert (memory.get(short).state, memory.get(full).tags) == ("trash", "tools,node")
    user.undo()
    assert (memory.get(short).state, memory.get(full).tags) == ("live", "tools")
    user.click(page.fixes.buttons["distinct"])
    user.click(page.run_button)
    assert len(memory.facts()) == 2 and counts(page)["duplicates"] == 0


def test_a_secret_is_redacted_as_previewed_or_erased(audit, user, client, memory):
    secret = client.add(SECRET)
    page = audit()
    preview = page.fixes.redaction.boxes[1].text()
    user.click(page.fixes.buttons["redact"])
    assert memory.get(secret).content == preview and "Tulip" not in preview
    assert counts(page)["flagged"] == 0
    user.undo()
    user.keys("Shift+Del")
    user.answer("Cancel")
    assert counts(page)["flagged"] == 1
    user.click(page.fixes.buttons["erase"])
    user.answer("Delete forever")
    with pytest.raises(NotFoundError):
        memory.get(secret)
    assert counts(page)["flagged"] == 0


def test_a_difference_far_down_a_long_text_is_in_sight(audit, client):
    client.add("\n".join([*unrelated(40), SECRET]))
    for box in audit().fixes.redaction.boxes:
        assert box.viewport().rect().contains(box.cursorRect(box.extraSelections()[0].cursor))


@pytest.mark.parametrize("kind", SIGNS)
def test_pinned_removed_and_dismissed_findings_leave(audit, user, memory, add_with_sign, kind):
    ids = add_with_sign(kind, "Likes tea", "Owns a kayak", "Plays chess", "Reads Polish")
    page = audit()
    assert page.kind == kind
    user.keys("P", "Del", "Ctrl+A", "D")
    assert [memory.get(one).state for one in ids[2:]] == ["trash", "pinned"]
    assert all(memory.get(one).version == 1 for one in ids[:2])
    user.click(page.run_button)
    assert counts(page)[kind] == 0
    user.undo()
    assert {row.key for row in page.findings.rows} == set(ids[:2])


def test_it_follows_writes_and_opens_a_finding(qtbot, audit, user, client, window):
    page = audit()
    secret = client.add(SECRET)
    qtbot.waitUntil(lambda: counts(page)["flagged"] == 1)
    user.click(page.tiles["flagged"])
    user.keys("Return")
    assert window.current == "search" and window.pages["search"].detail.fact.id == secret


def test_a_value_that_changed_often_is_one_finding_and_any_of_it_can_be_kept(audit, user, client):
    for port in range(8001, 8041):
        client.add(f"The staging API listens on port {port}")
    page = audit()
    assert counts(page)["conflicts"] == 1
    assert [row.key for row in page.fixes.members.rows] == list(range(40, 0, -1))
    user.pick(page.fixes.members, 1)
    user.click(page.fixes.buttons["chosen"])
    assert client.contents() == {"The staging API listens on port 8039"}
    user.undo()
    assert len(client.contents()) == 40


def test_several_findings_are_settled_at_once_after_a_warning_about_a_pin(audit, user, client):
    client.add(OLD, pinned=True)
    for text in (NEW, "日志保留 30 天", "日志保留 90 天"):
        client.add(text)
    page = audit()
    user.keys("Ctrl+A", "N")
    user.answer("Cancel")
    assert counts(page)["conflicts"] == 2
    user.keys("N")
    user.answer("Drop")
    assert client.contents() == {NEW, "日志保留 90 天"} and client.get(2)["pinned"]
    assert client.call("add", content=OLD)["status"] == "rejected"


def test_still_true_mends_a_faded_fact(audit, user, client, add_with_sign):
    (fact_id,) = add_with_sign("faded", "Likes tea")
    page = audit()
    user.keys("T")
    assert (client.trust(fact_id), counts(page)["faded"]) == (0.5, 0)

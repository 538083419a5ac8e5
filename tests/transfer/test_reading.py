import json
from datetime import datetime

import pytest

from mnemo.errors import MnemoError
from mnemo.transfer import reading
from mnemo.transfer.reading import read_file
from mnemo.transfer.rows import Row, Skipped

NEW_YEAR = 1_704_067_200.0


@pytest.fixture
def read(tmp_path):
    def read(name, text, encoding="utf-8"):
        path = tmp_path / name
        path.write_bytes(text if isinstance(text, bytes) else text.encode(encoding))
        return read_file(path)

    return read


def contents(found):
    return [row.content for row in found.rows]


@pytest.mark.parametrize(
    ("text", "encoding"),
    [
        *(("发布前先跑测试 → ✅", name) for name in ("utf-8", "utf-8-sig", "utf-16")),
        *((text, "utf-8") for text in ("a\u200bb", "€ or £40", "Привет", "coding: gbk 中文")),
        *((text, "gbk") for text in ("缓存", "不要啰嗦", "Use pnpm for all of the packages 工具")),
        *((text, "cp1252") for text in ("Müller prefers tabs", "Don’t push", "Café – 50 €")),
    ],
)
def test_short_files_are_decoded(read, text, encoding):
    assert contents(read("notes.txt", f"{text}\r\n", encoding)) == [text]


@pytest.mark.parametrize(
    ("name", "data", "cause"),
    [
        ("facts.csv", b"PK\x03\x04rest", "workbook"),
        ("notes.pdf", b"%PDF-1.7", "PDF"),
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        ("a.json", b'{\n "results": [\n  {"memory": "a"},\n  {"mem', "not valid JSON at line 4"),
        ("a.json", b'{"name": "app"}', "no facts"),
        ("a.json", b"[" * 100_000, "nested too deeply"),
        ("a.csv", b"who,what\nAna,tabs\n", "line 1 has several columns"),
        ("a.csv", b"Notes\nwho;what\nAna;tabs\n", "line 2 has several columns"),
        ("a.csv", b"category\ngeneral\n", "no content column"),
        ("a.json", b'{"results": [{"memory": "a"},]}', "not valid JSON at line 1"),
        ("a.yaml", b"a: b", "not supported"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_refusal_names_the_file_and_the_cause(read, name, data, cause):
    with pytest.raises(MnemoError, match=f"{name}: .*{cause}"):
        read(name, data)


def test_missing_files_folders_and_huge_files_are_refused(read, tmp_path, monkeypatch):
    with pytest.raises(MnemoError, match=r"gone\.md"):
        read_file(tmp_path / "gone.md")
    with pytest.raises(MnemoError, match="folder"):
        read_file(tmp_path)
    monkeypatch.setattr(reading, "MAX_BYTES", 10**6)
    with pytest.raises(MnemoError, match="2 MB; the limit is 1 MB"):
        read("big.txt", "a" * 1_000_001)


@pytest.mark.parametrize("name", ["a.md", "a.csv", "a.json", "a.txt"])
def test_an_empty_file_has_no_rows(read, name):
    assert read(name, "").rows == []


def test_plain_lines_lose_their_bullets(read):
    found = read("a.txt", "- Use tabs, always\n\n2. 用 pnpm\n-5 is cold\n====\n")
    assert contents(found) == ["Use tabs, always", "用 pnpm", "-5 is cold"]
    assert found.skipped == [Skipped("line 5", "no words")]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("One wrapped\nparagraph.\n\n* A\n* B", ["One wrapped paragraph.", "A", "B"]),
        ("发布前\n先测试", ["发布前先测试"]),
        ("- Python\n  - Tests:\n    - pytest\n  - ruff", ["Python: Tests: pytest", "Python: ruff"]),
        ("Before a release:\n1. test\n2. tag", ["Before a release: test", "Before a release: tag"]),
        ("## Don't\n- Use var\n## Do\n- Use let", ["Don't: Use var", "Use let"]),
        ("Build:\n\n```sh\n# c\n<!-- x -->\n```", ["Build:\n```sh\n# c\n<!-- x -->\n```"]),
        ("- Run\n  ```\n  make\n  ```\n- Rest", ["Run\n```\nmake\n```", "Rest"]),
        ("## Build\n```\nmake\n```", ["Build\n```\nmake\n```"]),
        ("| Task | Command |\n|-|-|\n| lint | `ruff` |", ["Task: lint; Command: `ruff`"]),
        ("<!-- a\n- b -->\n- C <!-- d -->\n- `<!-- e -->`", ["C", "`<!-- e -->`"]),
        ("A\n<!-- mnemo-rules:start -->\n# M\n- ours\n<!-- mnemo-rules:end -->\nB", ["A", "B"]),
        ("<rules>\n- A\n- B\n</rules>", ["A", "B"]),
        ("@docs/more.md\n\n- [Top](#top)\n- Real", ["Real"]),
    ],
)
def test_markdown_gives_facts_that_stand_alone(read, text, expected):
    assert contents(read("CLAUDE.md", text)) == expected


def test_headings_become_tags_or_the_category(read):
    found = read("a.md", "# App\n## Code Style\n- A\n## 2. Build, test\n- B\n## Empty\n")
    assert found.rows == [
        Row("line 3", "A", "coding_style", ("App",)),
        Row("line 5", "B", None, ("App", "Build test")),
    ]
    assert found.skipped == [Skipped("line 6", "a heading with nothing under it")]


def test_front_matter_gives_only_tags(read):
    found = read("a.mdc", "---\ndescription: UI\nglobs: *.tsx\ntags:\n  - ui\n---\n- Use hooks\n")
    assert found.rows == [Row("line 7", "Use hooks", None, ("ui",))]


def test_a_rules_file_has_a_rule_on_each_line(read):
    found = read(".cursorrules", "Use tabs\nPrefer const\n\nThis one is\nwrapped\n")
    assert contents(found) == ["Use tabs", "Prefer const", "This one is wrapped"]


@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("a.csv", 'content,category,tags\n"Tabs, always",coding_style,"a,b"\n'),
        (
            "a.csv",
            "My notes;;\n;;\n Content ;CATEGORY;Tags\n\nTabs, always;Coding Style;a, b\n;;\n",
        ),
        ("a.csv", "sep=;\ntags;id;fact;type\na|b;1;Tabs, always;coding-style\n"),
        ("a.csv", 'Notes\nmemory, category, tags\n"Tabs, always" , coding_style, "a,b"\n'),
        ("a.csv", "```csv\nfact;type;tag\nTabs, always;coding_style;a,b\n```\n"),
        ("a.tsv", "内容\t分类\t标签\nTabs, always\t代码风格\ta、b\n"),
        ("a.txt", "content\tcategory\ttags\nTabs, always\tcoding_style\t['a', 'b']\n"),
    ],
)
def test_tables_as_people_save_them_read_alike(read, name, text):
    (row,) = read(name, text).rows
    assert (row.content, row.category, row.tags) == ("Tabs, always", "coding_style", ("a", "b"))


@pytest.mark.parametrize("header", ["", "Content\n"])
def test_one_column_keeps_its_punctuation(read, header):
    found = read("a.csv", f'{header}Use a, not b\n"c, d"\nx; y\n"Done" means merged\n')
    assert contents(found) == ["Use a, not b", "c, d", "x; y", '"Done" means merged']


def test_a_broken_row_is_reported_and_costs_no_other(read):
    found = read("a.csv", 'content,category\n"open,x\nA,Ops\n,x\nB,c,d\n"two\nlines",\n')
    assert found.rows == [Row("line 3", "A", None, ("Ops",)), Row("line 6", "two\nlines")]
    assert [skipped.where for skipped in found.skipped] == ["line 2", "line 4", "line 5"]


@pytest.mark.parametrize(
    ("date", "expected"),
    [
        ("2024-01-01T08:00:00+08:00", NEW_YEAR),
        ("1704067200000", NEW_YEAR),
        ("2024/1/2 9:30", datetime(2024, 1, 2, 9, 30).timestamp()),
        ("2024年1月2日", datetime(2024, 1, 2).timestamp()),
        ("15.03.2024", datetime(2024, 3, 15).timestamp()),
        ("2 January 2024", datetime(2024, 1, 2).timestamp()),
        ("01/02/2024", None),
        ("2024-13-01", None),
    ],
)
def test_only_unambiguous_dates_are_kept(read, date, expected):
    assert read("a.csv", f"content,Created At\nA,{date}\n").rows[0].created_at == expected


@pytest.mark.parametrize("name", ["memory.jsonl", "memory.json"])
def test_observations_keep_their_entity_and_relations_become_facts(read, name):
    ana = {"type": "entity", "name": "Ana", "entityType": "person"}
    lines = [
        json.dumps({**ana, "observations": ["Likes tabs", "Ana is on call"]}),
        '{"type": "ent',
        json.dumps({"type": "relation", "from": "Ana", "to": "Acme", "relationType": "works_at"}),
    ]
    found = read(name, "\n".join(lines))
    assert contents(found) == ["Ana: Likes tabs", "Ana is on call", "Ana works at Acme"]
    assert (found.format, found.rows[0].tags) == ("MCP memory", ("person",))
    assert found.skipped == [Skipped("line 2", "not valid JSON")]


@pytest.mark.parametrize("wrap", [list, lambda m: {"results": m}, lambda m: [{"results": m}]])
def test_mem0_memories_keep_their_categories_and_dates(read, wrap):
    memory = {
        "memory": "Likes tea",
        "categories": ["food"],
        "metadata": {"category": "identity"},
        "created_at": "2023-12-31T16:00:00.000000-08:00",
    }
    found = read("a.json", json.dumps(wrap([memory]), indent=2))
    assert found.format == "mem0"
    assert found.rows == [Row("item 1", "Likes tea", "identity", ("food",), None, NEW_YEAR)]


def test_an_openmemory_export_leaves_deleted_memories_out(read):
    export = {
        "categories": [{"id": "c1", "name": "work"}],
        "memories": [
            {"content": "A", "user_id": "u", "state": "active", "category_ids": ["c1"]},
            {"content": "B", "user_id": "u", "state": "deleted", "category_ids": []},
        ],
    }
    found = read("memories.json", json.dumps(export))
    assert found.rows == [Row("item 1", "A", None, ("work",))]
    assert [skipped.where for skipped in found.skipped] == ["item 2"]


def test_memories_of_several_users_are_tagged_with_theirs(read):
    memories = [{"memory": "Likes tea", "user_id": user} for user in ("ana", "bo")]
    assert [row.tags for row in read("a.json", json.dumps(memories)).rows] == [("ana",), ("bo",)]

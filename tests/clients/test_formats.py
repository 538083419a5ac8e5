import json
import tomllib

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mnemo.clients import jsonc, toml

GAPS = st.sampled_from(["", " ", "\n", "\n\t", "\r\n  ", ' // note, "}\n', " /* note ] */ "])
WORDS = st.text(alphabet='ab/*"\\,}]: 中', max_size=4)
VALUES = st.recursive(
    st.none() | st.integers() | WORDS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(WORDS, inner, max_size=3),
    max_leaves=6,
)
OBJECTS = st.dictionaries(WORDS, VALUES, max_size=4)
ENTRY = {"command": "C:\\程序\\mnemo.exe", "args": ["stdio"], "env": {"A": "b"}}


def typed(value, draw):
    """`value` as someone might type it."""

    def spaced(text):
        return draw(GAPS) + text + draw(GAPS)

    if isinstance(value, dict):
        ends, items = "{}", [f"{spaced(json.dumps(k))}:{typed(v, draw)}" for k, v in value.items()]
    elif isinstance(value, list):
        ends, items = "[]", [typed(item, draw) for item in value]
    else:
        return spaced(json.dumps(value))
    comma = "," if items and draw(st.booleans()) else ""
    return spaced(ends[0] + ",".join(items) + comma + draw(GAPS) + ends[1])


@given(OBJECTS, st.data())
def test_json_gains_and_loses_a_member_and_keeps_every_comment(servers, data):
    text = typed({"servers": servers, "z": 1}, data.draw)
    added = jsonc.put(text, ["servers", "mnemo"], ENTRY)
    assert jsonc.parse(added) == {"servers": servers | {"mnemo": ENTRY}, "z": 1}
    removed = jsonc.remove(added, ["servers", "mnemo"])
    assert jsonc.parse(removed) == {"servers": servers, "z": 1}
    assert "".join(removed.split()) == "".join(text.split())


@given(OBJECTS.filter(bool), st.data())
def test_any_json_member_can_be_removed(members, data):
    key = data.draw(st.sampled_from(list(members)))
    rest = jsonc.parse(jsonc.remove(typed(members, data.draw), [key]))
    assert rest == {name: value for name, value in members.items() if name != key}


def test_json_is_added_in_the_files_own_indentation():
    assert jsonc.put('{\n\t"a": 1 // one\n}', ["b", "c"], 2) == (
        '{\n\t"a": 1, // one\n\t"b": {\n\t\t"c": 2\n\t}\n}'
    )


def test_a_repeated_json_key_is_removed_every_time():
    assert jsonc.parse(jsonc.remove('{"a": 1, "b": 2, "a": 3}', ["a"])) == {"b": 2}


@pytest.mark.parametrize("text", ['{"a": ', "[]", "{,}", '{"a": 1} x', "{} /* open", "{'a': 1}"])
def test_broken_json_is_refused(text):
    with pytest.raises(ValueError):
        jsonc.parse(text)


@pytest.mark.parametrize(
    "text",
    [
        "",
        "# note\nmodel = 'o3'",
        "[mcp_servers]\n",
        "mcp_servers = {} # note\n",
        "mcp_servers = { a = { command = 'a' } } # note\n[tui]\nx = 1\n",
        "mcp_servers.a.command = 'a'\n[tui]\nx = 1\n",
        "[mcp_servers]\nmnemo = { command = 'old' }\na = { command = 'a' }\n",
        "[mcp_servers]\nmnemo.command = 'old'\n",
        "[mcp_servers.a]\nx = 1\n[tui]\n[mcp_servers.b]\nx = [\n [1], # note ]\n]\n",
        "[ mcp_servers . \"mnemo\" ]\nx = 1\n# note\n[tui]\n[mcp_servers.mnemo.env]\nA = '#'\n",
        'text = """\n[mcp_servers.mnemo]\n\\""" \'\n"""\nraw = \'\'\'\n[x\'\'\'\n',
        "[projects.'C:\\a]b']\n\"a=b\" = 1\n[[skills]]\nx = 1\n[[skills]]\nx = 2\n",
    ],
)
def test_toml_gains_and_loses_a_table_however_it_is_written(text):
    before = tomllib.loads(text)
    others = {k: v for k, v in before.pop("mcp_servers", {}).items() if k != "mnemo"}
    added = toml.put(text, ["mcp_servers", "mnemo"], ENTRY)
    assert tomllib.loads(added) == before | {"mcp_servers": others | {"mnemo": ENTRY}}
    removed = toml.remove(added, ["mcp_servers", "mnemo"])
    after = tomllib.loads(removed)
    assert after.pop("mcp_servers", {}) == others
    assert after == before
    assert removed.count("# note") == text.count("# note")

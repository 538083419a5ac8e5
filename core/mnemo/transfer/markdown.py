"""Markdown notes and rules files: a fact for each bullet, paragraph, table row or quotation.

A fact is later read without its neighbours, so it starts with whatever it depends on: the bullet
above it, the line that introduces its list, or a heading such as "Never". A quotation is taken
exactly as written, which is how an export keeps a fact that has Markdown of its own.
"""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace

from markdown_it import MarkdownIt
from markdown_it.tree import SyntaxTreeNode as Node

from mnemo.text.tokens import HAN
from mnemo.transfer.fields import category_named, field_positions, labels_in, row_from
from mnemo.transfer.rows import Row, Skipped

LONGEST_LEAD = 200
"""Longer text is not repeated before each item under it; the items stay with it instead."""
LONGEST_TAG = 60

_FRONT_MATTER = re.compile(r"\s*---[ \t]*\n(?=[\w-]+:)(.*?\n)---[ \t]*(?:\n|$)", re.S)
_HIDDEN = re.compile(
    r"""(?mx)
    (?P<kept> ^[ \t]*+(?:[-*+][ ])?(?P<fence>`{3,}+(?!.*`)|~{3,}+)(?s:.*?)(?:^[ \t]*+(?P=fence)|\Z)
            | ^>.* | `[^`\n]++` )
  | <!--\s*mnemo-rules:start\s*-->(?s:(?!mnemo-rules:start).)*?<!--\s*mnemo-rules:end\s*-->
  | <!--(?s:(?!<!--).)*?-->
  | ^[ \t]*+</?[A-Za-z][\w-]*+(?:[ ][^<>\n]*+)?/?>[ \t]*+$
    """
)
_WRAP_IN_CHINESE = re.compile(rf"(?<=[{HAN}，。；：、])\n(?=[{HAN}])")
_NOT_A_FACT = re.compile(
    r"(?P<link>@\S+\.\w+|@[~.]\S+|\[[^\]]*\]\(#[^)]*\)|(?:\[?!\[[^\]]*\]\([^)]*\)(?:\]\([^)]*\))?\s*)+)"
    r"|[\W_]*"
)
_LABEL = re.compile(r"(?s).*[:：][*_]*|\*\*[^*]+\*\*|[^\s.。!！]{1,12}(?: [^\s.。!！]+){0,3}")
_FORBIDDING = re.compile(
    r"(?i)\b(?:don['’]?ts?|(?:do|must) not|not (?:to|allowed)|never|avoid|forbidden|prohibited"
    r"|anti-?patterns?)\b|禁止|严禁|不要|避免|不允许"
)
_BOTH_WAYS = re.compile(r"(?i)\bdo['’]?s? ?(?:and|&|/)")
_LISTS = ("bullet_list", "ordered_list")
_CODE = ("fence", "code_block")


@dataclass(frozen=True)
class _Piece:
    line: int
    text: str
    quoted: bool = False


def read_markdown(text: str, rule_per_line: bool = False) -> Iterator[Row | Skipped]:
    """With `rule_per_line`, a paragraph's lines are facts of their own unless they are wrapped."""
    base = Row("", "")
    if front := _FRONT_MATTER.match(text):
        base = _front_matter(front[1])
        text = "\n" * front[0].count("\n") + text[front.end() :]
    text = _HIDDEN.sub(lambda match: match["kept"] or "\n" * match[0].count("\n"), text)
    parser = MarkdownIt("commonmark", {"html": False, "maxNesting": 100})
    blocks = Node(parser.enable("table").disable(["inline", "reference"]).parse(text)).children
    notes = _Notes(text.split("\n"), rule_per_line)
    headings: dict[str, str] = {}
    starts = [at for at, block in enumerate(blocks) if block.type == "heading"]
    for start, end in zip([-1, *starts], [*starts, len(blocks)], strict=True):
        body, title = blocks[start + 1 : end], ""
        if start >= 0:
            level, title = blocks[start].tag, _plain_heading(_inline(blocks[start]))
            headings = {tag: name for tag, name in headings.items() if tag < level} | {level: title}
            if not body and (end == len(blocks) or blocks[end].tag <= level):
                yield Skipped(f"line {_line(blocks[start])}", "a heading with nothing under it")
        row = _under(base, list(headings.values()))
        lead = next(filter(_changes_meaning, reversed(headings.values())), "")
        for piece in notes.pieces(body, title):
            yield _row(row, piece, lead)


def _front_matter(text: str) -> Row:
    """The category and tags of a note; Cursor's description and globs are no facts."""
    entries = dict(re.findall(r"(?m)^([\w-]+):(.*(?:\n[ \t]*- .*)*)", text))
    values = [re.sub(r"\n[ \t]*- ", ",", value) for value in entries.values()]
    fields = {
        field: [label.strip("\"'") for label in labels_in(values[at])]
        for field, at in field_positions(entries).items()
        if field in ("category", "tags")
    }
    row = row_from("", {**fields, "content": text})
    return row if isinstance(row, Row) else Row("", "")


def _plain_heading(text: str) -> str:
    return re.sub(r"\[([^\[\]]*)\]\([^()]*\)|\*\*|`", r"\1", text).strip()


def _changes_meaning(heading: str) -> bool:
    short = len(heading) <= LONGEST_TAG and not heading.startswith("Project: ")
    return short and bool(_FORBIDDING.search(heading)) and not _BOTH_WAYS.search(heading)


def _under(base: Row, headings: list[str]) -> Row:
    category, tags = base.category, list(base.tags)
    for heading in headings:
        if named := category_named(heading):
            category = named
        else:
            words = re.sub(r"^[^\w.@]+|^\d+[.、)](?!\d)|[,，]|[:：]$", " ", heading).split()
            tags.append(" ".join(words)[:LONGEST_TAG].strip())
    return replace(base, category=category, tags=tuple(dict.fromkeys(filter(None, tags))))


def _row(base: Row, piece: _Piece, lead: str) -> Row | Skipped:
    where = f"line {piece.line}"
    if (match := _NOT_A_FACT.fullmatch(piece.text)) and not (piece.quoted and piece.text):
        return Skipped(where, "only a link or an image" if match["link"] else "no words")
    text = piece.text if piece.text.startswith(lead) else _led(lead, piece.text)
    return replace(base, where=where, content=text)


def _led(lead: str, text: str) -> str:
    if not lead:
        return text
    ending = lead.rstrip("*_")[-1:]
    if ending and ending in "：。！？":
        return lead + text
    return f"{lead} {text}" if ending and ending in ":.!?" else f"{lead}: {text}"


def _line(node: Node) -> int:
    return node.map[0] + 1 if node.map else 0


def _inline(node: Node) -> str:
    """A block's text on one line."""
    text = "\n".join(line.strip() for line in node.children[0].content.split("\n"))
    return _WRAP_IN_CHINESE.sub("", text).replace("\n", " ").strip()


def _code(node: Node) -> str:
    fence = node.markup or "```"
    return f"{fence}{node.info.strip()}\n{node.content.rstrip()}\n{fence}"


def _table_rows(table: Node) -> Iterator[_Piece]:
    header, *rows = (row for part in table.children for row in part.children)
    names = [_inline(cell) for cell in header.children]
    for row in rows:
        cells = zip(names, map(_inline, row.children), strict=False)
        yield _Piece(_line(row), "; ".join(_led(name, cell) for name, cell in cells if cell))


@dataclass(frozen=True)
class _Notes:
    lines: list[str]
    rule_per_line: bool

    def pieces(
        self, blocks: Sequence[Node], title: str = "", in_item: bool = False
    ) -> list[_Piece]:
        found: list[_Piece] = []
        previous = ""
        for block in blocks:
            own = self._own_pieces(block)
            last = found[-1] if found and previous != "hr" else None
            if block.type in _CODE and last:
                found[-1] = _Piece(last.line, f"{last.text}\n{own[0].text}")
            elif block.type in _CODE:
                found.append(_Piece(own[0].line, f"{title}\n{own[0].text}".strip()))
            elif last and own and previous == "paragraph" and _introduces(last, block, in_item):
                found[-1:] = _introduced(last, own)
            elif last and own and in_item and block.type == "paragraph":
                found[-1] = _Piece(last.line, "\n".join(piece.text for piece in (last, *own)))
            else:
                found += own
            previous = block.type
        return found

    def _own_pieces(self, block: Node) -> list[_Piece]:
        line = _line(block)
        if block.type in _LISTS:
            return [p for item in block.children for p in self.pieces(item.children, in_item=True)]
        if block.type == "table":
            return list(_table_rows(block))
        if block.type in _CODE:
            return [_Piece(line, _code(block))]
        if block.type == "blockquote" and block.map:
            quoted = (re.sub(r"^[^>]{0,12}> ?", "", text) for text in self.lines[slice(*block.map)])
            return [_Piece(line, "\n".join(quoted).strip(), quoted=True)]
        if block.type == "hr":
            return []
        rules = [rule.strip() for rule in block.children[0].content.split("\n")]
        if self.rule_per_line and not any(rule[:1].islower() for rule in rules[1:]):
            return [_Piece(line + at, rule) for at, rule in enumerate(rules)]
        return [_Piece(line, _inline(block))]


def _introduces(text: _Piece, block: Node, in_item: bool) -> bool:
    if block.type in (*_LISTS, "table"):
        return in_item or _LABEL.fullmatch(text.text) is not None
    return block.type == "blockquote" and text.text.endswith((":", "："))


def _introduced(lead: _Piece, items: list[_Piece]) -> list[_Piece]:
    if len(lead.text) > LONGEST_LEAD:
        return [_Piece(lead.line, "\n- ".join(piece.text for piece in (lead, *items)))]
    return [
        item if _NOT_A_FACT.fullmatch(item.text) else _Piece(item.line, _led(lead.text, item.text))
        for item in items
    ]

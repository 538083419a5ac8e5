"""Markdown's text without what only serves its looks, and text joined to what it depends on."""

import re
from collections.abc import Sequence
from itertools import pairwise
from textwrap import dedent
from unicodedata import east_asian_width

from mnemo.text.tokens import HAN

OPENS, CLOSES = "\ufdd0", "\ufdd1"
"""Noncharacters, which start the heading that stands for a tag such as `<never>`."""
NARROWEST_WRAP = 60

_SPACE = "\u00a0\u2000-\u200a\u202f\u3000"
_SOURCE = re.compile(
    rf"""(?mx)
    (?P<kept> ^[ \t]*+(?:[-*+][ ])?(?P<fence>`{{3,}}+(?!.*`)|~{{3,}}+)(?s:.*?)
              (?:^[ \t]*+(?P=fence)|\Z)
            | ^>.* | `[^`\n]++` )
  | <!--\s*mnemo-rules:start\s*-->(?s:(?!mnemo-rules:start).)*?<!--\s*mnemo-rules:end\s*-->
  | <!--(?s:(?!<!--).)*?-->
  | ^(?P<indent>[ \t{_SPACE}]*+)
    (?: <(?P<closing>/?)(?P<tag>[A-Za-z][\w-]*+)(?P<attributes>[ ][^<>\n]*+)?/?>[ \t]*+$
      | (?:<details>[ ]*+)?<summary>(?P<summary>.*)</summary>[ \t]*+$
      | (?P<marker>[-*+]|\d{{1,4}}[.)]|\#{{1,6}})[ \t{_SPACE}]
      | (?P<hashes>\#{{2,6}}(?=\w)|\#(?=[{HAN}]))
      | (?P<bullet>[•◦▪])[ \t{_SPACE}]*+
      | (?P<reference>)(?=@(?:\\[ ]|\S)+\.(?:mdc?|txt)[ \t]*+$)
      | (?P<number>\d{{1,3}})[、）](?!\d) )
    """
)
_LAYOUT_TAGS = {"a", "center", "details", "div", "p", "picture", "span", "table", "td", "tr"}
_CODE_SPAN = r"(?P<code>(?P<ticks>`++).+?(?P=ticks))"
_BOLD = re.compile(rf"{_CODE_SPAN}|(?<![A-Za-z0-9/*\\])\*\*(?![\s/*.])(.+?)(?<!\s)\*\*(?![/*])")
_ITALIC = re.compile(r"(?<!\S)(\*+|_)(?=\w)([^*_]*\w[:：]?)\1(?![\w*/.])|^__(.+ .+|[A-Z].*)__")
_DECORATION = re.compile(
    r"!\[[^\]]*\]\([^()]*\)|\{#[\w-]+\}|</?(?:a|b|br|code|em|i|img|span|strong|su[bp])\b[^<>]*>|`"
)
_LINK = re.compile(r"\[([^\[\]]*)\]\([^()]*\)")
_CHINESE = re.compile(rf"[{HAN}，。；：、]")
_BOLD_LABEL = re.compile(r"\*\*[^*]+[^*.。!！?？]\*\*")


def prepared(text: str) -> str:
    """The same lines without comments, with list markers as CommonMark spells them, and with a
    heading for each tag that encloses lines."""
    closed = set(re.findall(r"(?m)^[ \t]*+</([\w-]+)>", text)) - _LAYOUT_TAGS
    enclosing: list[str] = []

    def replacement(match: re.Match[str]) -> str:
        indent = re.sub(f"[{_SPACE}]", " ", match["indent"] or "")
        if match["closing"] and match["tag"] in enclosing:
            enclosing.remove(match["tag"])
            return f"# {CLOSES}"
        opens = match["tag"] in closed and not match["closing"] and "/>" not in match[0]
        if opens and (enclosing or len(indent) < 2):
            enclosing.append(match["tag"])
            values = re.findall(r"""=["']([^"']+)""", match["attributes"] or "")
            return " ".join([f"# {OPENS}{re.sub('[_-]', ' ', match['tag'])}", *values])
        if match["summary"]:
            return f"{indent}{plain_heading(match['summary'])}:"
        number = match["number"] and f"{match['number']}."
        listed = match["bullet"] or match["reference"] is not None  # Or it joins the line above.
        if marker := match["marker"] or match["hashes"] or number or (listed and "-"):
            return f"{indent}{marker} "
        return match["kept"] or "\n" * match[0].count("\n")

    first, *enclosed = re.split(f"(?m)^(# [{OPENS}{CLOSES}].*)", _SOURCE.sub(replacement, text))
    return "".join([first, *map(dedent, enclosed)])  # Or their indent would make them code.


def plain(text: str) -> str:
    """Without bold. Code, `**/*.py` and `**kwargs` stay as they are."""
    return _BOLD.sub(lambda match: match["code"] or match[3], text) if "**" in text else text


def plain_heading(text: str) -> str:
    text = _ITALIC.sub(lambda match: match[2] or match[3], plain(text))
    words = _LINK.sub(r"\1", _DECORATION.sub("", text)).split()
    return " ".join(words).rstrip(":： ")


def is_bold_label(text: str) -> bool:
    return _BOLD_LABEL.fullmatch(text) is not None


def unwrapped(text: str) -> str:
    """A paragraph on one line, but for the breaks that its author made before the margin."""
    lines = [line.strip().removesuffix("\\").strip() for line in text.split("\n")]
    parts = lines[:1]
    for before, line in pairwise(lines):
        parts += [_joint(before, line), line]
    return "".join(parts)


def _joint(before: str, line: str) -> str:
    if is_bold_label(before) and not before.rstrip("*").endswith((":", "：")):
        return ": "
    width = sum(1 + (east_asian_width(letter) in "WF") for letter in before[:NARROWEST_WRAP])
    if width < NARROWEST_WRAP and not line[:1].islower():
        return "\n"
    return "" if _CHINESE.match(before[-1:]) and _CHINESE.match(line) else " "


def led(lead: str, text: str) -> str:
    """The text after the words that it depends on."""
    if not lead:
        return text
    if re.match(r"```|~~~|\d+\. (?s:.*)\n\d+\. ", text):
        return f"{lead}\n{text}" if lead[-1] in "：。！？:.!?" else f"{lead}:\n{text}"
    if lead[-1] in "：。！？":
        return lead + text
    return f"{lead} {text}" if lead[-1] in ":.!?" else f"{lead}: {text}"


def trail(headings: Sequence[str]) -> str:
    return " › ".join(dict.fromkeys(filter(None, headings)))

"""Update the .ts files from the source, and compile them: `uv run packaging/translations.py`.

Translate what is new with `pyside6-linguist` or a text editor, then run this again. English has a
catalogue for its plurals alone. The core's own messages are in messages_zh_CN.toml, and
those that it lacks are printed.
"""

import ast
import shutil
import subprocess
import sysconfig
import tomllib
from collections.abc import Iterator
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "desktop/mnemo_desktop"
TRANSLATIONS = ROOT / "assets/mnemo_assets/translations"
LANGUAGES = ("en", "zh_CN")
CORE = ROOT / "core/mnemo"
NO_WINDOW_MEETS = (
    "cli/",
    "__init__.py",
    "server/arguments.py",
    "server/tools.py",
    "server/protocol.py",
)
MESSAGE_AT = {"Skipped": 1, "ModelState": 1, "_tell": 1}
"""Which argument of these calls is a message. Of an error, it is the first."""


def _run(tool: str, *arguments: str | Path) -> None:
    program = shutil.which(f"pyside6-{tool}", path=sysconfig.get_path("scripts"))
    subprocess.run([program or f"pyside6-{tool}", "-silent", *arguments], check=True)


def update(folder: Path = TRANSLATIONS) -> None:
    for language in LANGUAGES:
        file = folder / f"mnemo_{language}.ts"
        options = ["-locations", "none", "-no-obsolete", "-target-language", language]
        options += ["-pluralonly"] if language == "en" else []
        _run("lupdate", *options, *sorted(SOURCE.rglob("*.py")), "-ts", file)
        _run("lrelease", file)


def _patterns(node: ast.expr) -> Iterator[str]:
    match node:
        case ast.Constant(str(text)):
            yield text
        case ast.JoinedStr(parts):
            yield "".join(str(p.value) if isinstance(p, ast.Constant) else "{}" for p in parts)
        case ast.IfExp(_, one, other):
            yield from (*_patterns(one), *_patterns(other))


def core_messages() -> Iterator[str]:
    for file in sorted(CORE.rglob("*.py")):
        if file.relative_to(CORE).as_posix().startswith(NO_WINDOW_MEETS):
            continue
        for node in ast.walk(ast.parse(file.read_bytes())):
            if isinstance(node, ast.Call):
                name = ast.unparse(node.func).rpartition(".")[2]
                at = 0 if name.endswith("Error") else MESSAGE_AT.get(name, len(node.args))
                for argument in node.args[at : at + 1]:
                    yield from _patterns(argument)


def untranslated() -> list[str]:
    known = tomllib.loads((TRANSLATIONS / "messages_zh_CN.toml").read_text("utf-8"))
    worded = (one for one in core_messages() if any(map(str.isalpha, one)))
    return [message for message in dict.fromkeys(worded) if message not in known]


if __name__ == "__main__":
    update()
    for message in untranslated():
        print(message)

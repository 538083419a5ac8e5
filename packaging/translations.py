"""Update the .ts files from the source, and compile them: `uv run packaging/translations.py`.

Translate what is new with `pyside6-linguist` or a text editor, then run this again. English has a
catalogue for its plurals alone.
"""

import shutil
import subprocess
import sys
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "desktop/mnemo_desktop"
TRANSLATIONS = ROOT / "assets/mnemo_assets/translations"
CATALOGUES = ("app", "pages")
LANGUAGES = ("en", "zh_CN")
PAGES = tuple(
    f"windows/{name}" for name in ("search", "audit", "summary", "activity", "add_fact", "parts")
)


def _run(tool: str, *arguments: str | Path) -> None:
    program = shutil.which(f"pyside6-{tool}", path=sysconfig.get_path("scripts"))
    subprocess.run([program or f"pyside6-{tool}", "-silent", *arguments], check=True)


def sources(catalogue: str) -> list[Path]:
    """`pages` is what shows and edits facts; `app` is the rest."""
    return [
        path
        for path in sorted(SOURCE.rglob("*.py"))
        if path.relative_to(SOURCE).as_posix().startswith(PAGES) == (catalogue == "pages")
    ]


def update(catalogue: str, folder: Path = TRANSLATIONS) -> None:
    for language in LANGUAGES:
        file = folder / f"{catalogue}_{language}.ts"
        options = ["-locations", "none", "-no-obsolete", "-target-language", language]
        options += ["-pluralonly"] if language == "en" else []
        _run("lupdate", *options, *sources(catalogue), "-ts", file)
        _run("lrelease", file)


if __name__ == "__main__":
    for name in sys.argv[1:] or CATALOGUES:
        update(name)

"""Update the .ts files from the source, and compile them: `uv run packaging/translations.py`.

Translate what is new with `pyside6-linguist` or a text editor, then run this again. English has a
catalogue for its plurals alone.
"""

import shutil
import subprocess
import sysconfig
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
SOURCE = ROOT / "desktop/mnemo_desktop"
TRANSLATIONS = ROOT / "assets/mnemo_assets/translations"
LANGUAGES = ("en", "zh_CN")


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


if __name__ == "__main__":
    update()

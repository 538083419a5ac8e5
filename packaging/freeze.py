"""`freeze.py MODEL WORK OUTPUT [--release]`: make the frozen folder with this Python.

build.py and wine.py run it in an environment of pinned versions.
"""

import os
import sys
from pathlib import Path

import icons
from product import HERE, NAME
from PyInstaller.__main__ import run as pyinstaller  # type: ignore[import-untyped]
from smoke import new_user


def check_sqlite(checks: list[dict[str, str]], *, release: bool) -> None:
    """`checks` are the frozen `doctor`'s, since the SQLite that counts is the one it loads."""
    for fault in (one["detail"] for one in checks if one["check"] == "sqlite"):
        if release:
            raise SystemExit(f"This build cannot be released. {fault}")
        print(f"WARNING: {fault} Build with --release for other people.", file=sys.stderr)


def main(model: str, work: str, output: str, *flags: str) -> None:
    icons.write_all(Path(work))
    os.environ["PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR"] = "1"
    places = ["--workpath", work, "--distpath", output]
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    pyinstaller([*options, *places, str(HERE / "mnemo.spec"), "--", model, work])
    with new_user(Path(output, NAME)) as user:
        check_sqlite(user.report("doctor")["checks"], release="--release" in flags)


if __name__ == "__main__":
    main(*sys.argv[1:])

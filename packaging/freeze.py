"""`freeze.py MODEL WORK OUTPUT`: make the frozen folder, with the Python that runs this file.

build.py and wine.py run it in an environment of pinned versions.
"""

import os
import sys
from pathlib import Path

import icons
from product import HERE
from PyInstaller.__main__ import run as pyinstaller  # type: ignore[import-untyped]


def main(model: str, work: str, output: str) -> None:
    icons.write_all(Path(work))
    os.environ["PYINSTALLER_STRICT_BUNDLE_CODESIGN_ERROR"] = "1"
    places = ["--workpath", work, "--distpath", output]
    options = ["--noconfirm", "--clean", "--log-level", "WARN"]
    pyinstaller([*options, *places, str(HERE / "mnemo.spec"), "--", model, work])


if __name__ == "__main__":
    main(*sys.argv[1:])

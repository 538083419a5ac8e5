"""Build Mnemo's installer for the system that this runs on, into dist/.

PyInstaller runs in an environment of its own, which holds only the versions in constraints.txt.
"""

import shutil
import sys
from pathlib import Path

import click
import linux
import macos
import windows
from product import (
    BUILD,
    DIST,
    HERE,
    PYTHON,
    RELEASE_PYTHON,
    conda_create,
    install_pinned,
    model_folder,
    run,
)

PACKAGERS = {"linux": linux.package, "darwin": macos.package, "win32": windows.package}
ENVIRONMENT = BUILD / "environment"


def _local_python() -> list[str | Path]:
    shutil.rmtree(ENVIRONMENT, ignore_errors=True)
    run("uv", "venv", "--quiet", "--python", PYTHON, ENVIRONMENT)
    return [ENVIRONMENT / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")]


def _release_python() -> list[str | Path]:
    """`micromamba run` puts its libraries on PATH, where PyInstaller looks on Windows."""
    conda_create(ENVIRONMENT, *RELEASE_PYTHON)
    python = ENVIRONMENT / ("python.exe" if sys.platform == "win32" else "bin/python")
    return ["micromamba", "run", "--prefix", ENVIRONMENT, python]


@click.command(help=__doc__)
@click.option("--release", is_flag=True, help="Use conda-forge's Python; refuse a faulty SQLite.")
def main(release: bool) -> None:
    if sys.platform == "darwin":
        macos.notary_arguments()  # Half a set of credentials is refused before the long part.
    work = BUILD / "work"
    python = _release_python() if release else _local_python()
    install_pinned("--python", ENVIRONMENT)
    run(*python, HERE / "freeze.py", model_folder(), work, DIST, *["--release"] * release)
    click.echo(PACKAGERS[sys.platform](work, DIST))


if __name__ == "__main__":
    main()

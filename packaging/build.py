"""Build Mnemo's installer for the system that this runs on, into dist/.

PyInstaller runs in an environment of its own, which holds only the versions in constraints.txt.
"""

import sys

import click
import linux
import macos
import windows
from product import BUILD, DIST, HERE, PYTHON, install_pinned, model_folder, run

PACKAGERS = {"linux": linux.package, "darwin": macos.package, "win32": windows.package}


@click.command(help=__doc__)
def main() -> None:
    if sys.platform == "darwin":
        macos.notary_arguments()  # Half a set of credentials is refused before the long part.
    environment, work = BUILD / "environment", BUILD / "work"
    python = environment / ("Scripts/python.exe" if sys.platform == "win32" else "bin/python")
    run("uv", "venv", "--quiet", "--clear", "--python", PYTHON, environment)
    install_pinned("--python", python)
    run(python, HERE / "freeze.py", model_folder(), work, DIST)
    click.echo(PACKAGERS[sys.platform](work, DIST))


if __name__ == "__main__":
    main()

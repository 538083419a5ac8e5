"""Build and check the Windows installer on Linux, under Wine. See docs/releasing.md.

Wine 8 lacks a few functions that Qt and pydantic import. Stand-ins for them go into the prefix's
system32, where PyInstaller does not collect from, so the installer is free of them.
"""

import os
import re
import shutil
import tempfile
from pathlib import Path

import click
import windows
from platformdirs import user_cache_path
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

WORK = user_cache_path("mnemo-wine")
PREFIX, PY, ICU = WORK / "prefix", WORK / "python", WORK / "icu"
SYSTEM32 = PREFIX / "drive_c/windows/system32"
PACKAGES = PY / "Lib/site-packages"
OUTPUT = DIST / "wine"
FONTS = "/usr/share/fonts/truetype/dejavu"
ICU_MAJOR = 78
NATIVE_DLLS = ("ucrtbase", "mscms")
COLOUR_FUNCTIONS = (
    "WcsCreateIccProfile",
    "OpenColorProfileW",
    "CloseColorProfile",
    "GetColorProfileFromHandle",
)
MINGW = "x86_64-w64-mingw32"
# uv, being on Linux, writes commands for Linux. pip carries the launchers for Windows.
PREPARE_TESTS = """
import ensurepip, importlib.metadata, pathlib, shutil, sys, sysconfig
sys.path += map(str, pathlib.Path(ensurepip.__file__).parent.glob("_bundled/pip-*.whl"))
from pip._vendor.distlib.scripts import ScriptMaker
from mnemo.model.source import Model
maker = ScriptMaker(None, sysconfig.get_path("scripts"))
maker.clobber = True
for package in ("mnemo-desktop", "pyside6-essentials"):
    for command in importlib.metadata.distribution(package).entry_points:
        maker.make(f"{command.name} = {command.value}")
shutil.copytree(sys.argv[1], Model("auto").folder, dirs_exist_ok=True)
"""


def _on_z(path: Path) -> str:
    return "Z:" + str(path).replace("/", "\\")


def _python(*arguments: str) -> None:
    """Through pipes, because Python under Wine cannot start with a Linux file as its output."""
    piped = ': | wine "$@" 2>&1 | cat'
    run("bash", "-o", "pipefail", "-c", piped, "wine", PY / "python.exe", "-u", *arguments)


def _install_packages() -> None:
    install_pinned(
        *("--python-platform", "x86_64-pc-windows-msvc", "--python-version", PYTHON),
        *("--target", PACKAGES, "pytest", "pytest-qt", "pytest-xdist", "hypothesis"),
    )


def _link(name: str, exports: list[str]) -> None:
    """A DLL whose exports are forwarded, or are `zero`, a function that returns 0."""
    with tempfile.TemporaryDirectory() as scratch:
        source, code, definition = (Path(scratch, f"{name}.{end}") for end in ("s", "o", "def"))
        source.write_text(".globl zero\nzero: xor %eax, %eax\nret\n", "ascii")
        definition.write_text("\n".join([f"LIBRARY {name}.dll", "EXPORTS", *exports, ""]), "ascii")
        run(f"{MINGW}-as", source, "-o", code)
        dll = SYSTEM32 / f"{name}.dll"
        run(f"{MINGW}-ld", "--shared", "-e", "0", code, definition, "-o", dll)


def _add_stand_ins() -> None:
    _link("bcryptprimitives", ["ProcessPrng = advapi32.SystemFunction036"])
    _link("mscms", [f"{name} = zero" for name in COLOUR_FUNCTIONS])
    imports = run(f"{MINGW}-objdump", "-p", PACKAGES / "PySide6/Qt6Core.dll", capture=True)
    converters = sorted(set(re.findall(r"\b(?:ucnv|UCNV)_\w+", imports)))
    _link("icuuc", [f"{name} = icuuc{ICU_MAJOR}.{name}_{ICU_MAJOR}" for name in converters])
    for name in ("icuuc", "icudt"):
        shutil.copy(ICU / f"Library/bin/{name}{ICU_MAJOR}.dll", SYSTEM32)
    shutil.copy(PY / "ucrtbase.dll", SYSTEM32)  # numpy calls functions that Wine's lacks.
    for name in NATIVE_DLLS:
        overrides = r"HKCU\Software\Wine\DllOverrides"
        run("wine", "reg", "add", overrides, "/v", name, "/d", "native,builtin", "/f")


def _prepare() -> None:
    """Make the prefix if there is none, and install this checkout in its Python."""
    if not os.environ.get("DISPLAY"):
        raise click.ClickException("Wine needs a display. Put `xvfb-run -a` before the command.")
    os.environ.update(
        WINEPREFIX=str(PREFIX),
        WINEDEBUG="-all",
        WINEDLLOVERRIDES="mscoree,mshtml,winedbg.exe,winemenubuilder.exe=",
        WINEPATH=f"{_on_z(PY)};{_on_z(PY / 'Library/bin')}",
        LC_ALL="C.UTF-8",  # Wine names files in the locale's encoding.
    )
    if (ready := PREFIX / "ready").exists():
        _install_packages()
        return
    conda_create(PY, "--platform", "win-64", *RELEASE_PYTHON)
    shutil.rmtree(PY / "lib", ignore_errors=True)  # It would hide Lib, as case is ignored.
    conda_create(ICU, "--platform", "win-64", f"icu={ICU_MAJOR}")
    _install_packages()
    run("wine", "wineboot", "--init")
    run("wine", "winecfg", "-v", "win10")
    run("wineserver", "--wait")
    _add_stand_ins()
    ready.touch()


@click.group(chain=True, help=__doc__)
def main() -> None:
    _prepare()


@main.command()
def build() -> None:
    """Freeze the app and make its installer, in dist/wine."""
    work = BUILD / "wine"
    _python(*map(_on_z, (HERE / "freeze.py", model_folder(), work, OUTPUT)), "--release")
    click.echo(windows.package(work, OUTPUT, target="amd64-unicode"))


@main.command()
@click.option(
    "--earlier",
    type=click.Path(exists=True, dir_okay=False, resolve_path=True, path_type=Path),
    help="An earlier release's installer, to upgrade from.",
)
def check(earlier: Path | None) -> None:
    """Install, upgrade, smoke-test and uninstall what `build` made."""
    installers = filter(None, (OUTPUT / windows.INSTALLER, earlier))
    _python(*map(_on_z, (HERE / "installer_check.py", *installers)))


@main.command(context_settings={"ignore_unknown_options": True})
@click.argument("arguments", nargs=-1, type=click.UNPROCESSED)
def test(arguments: tuple[str, ...]) -> None:
    """Run pytest in the Windows Python. The rest of the line goes to it."""
    _python("-c", PREPARE_TESTS, _on_z(model_folder()))
    shutil.copytree(FONTS, SYSTEM32.with_name("Fonts"), dirs_exist_ok=True)  # Wine's is empty.
    os.environ["MNEMO_REQUIRE_MODEL"] = "1"
    _python("-m", "pytest", "-p", "no:cacheprovider", *arguments)


if __name__ == "__main__":
    main()

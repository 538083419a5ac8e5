"""The Windows installer, and the version information in the two programs."""

import os
import shutil
from pathlib import Path
from typing import Any

from product import COPYRIGHT, HERE, NAME, VERSION, run

INSTALLER = f"{NAME}-{VERSION}-windows-x64-setup.exe"
ICON = "app.ico"
US_ENGLISH, UNICODE = 0x0409, 1200


def version_information(program: str, description: str) -> Any:
    from PyInstaller.utils.win32 import versioninfo as info  # type: ignore[import-untyped]

    numbers = (*map(int, VERSION.split(".")), 0)
    fields = {
        "CompanyName": NAME,
        "FileDescription": description,  # Task Manager and notifications show it as the name.
        "FileVersion": VERSION,
        "InternalName": program,
        "LegalCopyright": COPYRIGHT,
        "OriginalFilename": f"{program}.exe",
        "ProductName": NAME,
        "ProductVersion": VERSION,
    }
    strings = [info.StringStruct(*field) for field in fields.items()]
    return info.VSVersionInfo(
        info.FixedFileInfo(filevers=numbers, prodvers=numbers),
        [
            info.StringFileInfo([info.StringTable(f"{US_ENGLISH:04X}{UNICODE:04X}", strings)]),
            info.VarFileInfo([info.VarStruct("Translation", [US_ENGLISH, UNICODE])]),
        ],
    )


def _makensis() -> str | Path:
    # NSIS's own installer does not add it to PATH.
    usual = Path(os.environ.get("PROGRAMFILES(X86)", ""), "NSIS/makensis.exe")
    return shutil.which("makensis") or (usual if usual.is_file() else "makensis")


def package(work: Path, output: Path, target: str = "x86-unicode") -> Path:
    """`target` is the installer's own kind: NSIS for Windows makes only 32-bit ones."""
    values = {
        "TARGET": target,
        "VERSION": VERSION,
        "COPYRIGHT": COPYRIGHT,
        "FOLDER": output / NAME,
        "ICON": work / ICON,
        "INSTALLER": output / INSTALLER,
    }
    defines = [f"-D{name}={value}" for name, value in values.items()]
    run(_makensis(), "-V2", "-WX", "-INPUTCHARSET", "UTF8", *defines, HERE / "installer.nsi")
    return output / INSTALLER

# PyInstaller's recipe, run by freeze.py. The two programs share one analysis and one folder.
import sys
from pathlib import Path

from PyInstaller.utils.hooks import collect_data_files, collect_submodules

import contents
import macos
import notices
import windows
from product import CONSOLE_PROGRAM, HERE, NAME, WINDOWED_PROGRAM

model, work = map(Path, sys.argv[1:])

found = Analysis(
    [HERE / "programs/windowed.py", HERE / "programs/console.py"],
    # Pages and commands are imported when they are first used.
    hiddenimports=[
        name
        for package in ("mnemo", "mnemo_desktop", "mnemo_assets")
        for name in collect_submodules(package)
        if name not in contents.BUILD_ONLY
    ],
    datas=[*collect_data_files("mnemo_assets"), (model, "model")],
    excludes=list(contents.UNUSED_MODULES),
)
if sys.platform == "linux":
    found.exclude_system_libraries(contents.LINUX_LIBRARIES)
    found.binaries = [
        (name, contents.pythons_own(name, source, Path(sys.base_prefix)), kind)
        for name, source, kind in found.binaries
    ]
binaries = [entry for entry in found.binaries if contents.is_used(entry[0])]
datas = [entry for entry in found.datas if contents.is_used(entry[0])]
licences = notices.write(work, [Path(source) for _, source, _ in [*found.pure, *binaries]])
datas.append((licences.name, str(licences), "DATA"))
modules = PYZ(found.pure)


def program(name, description, leave_out, console):
    options = {}
    if sys.platform == "win32":
        options["icon"] = str(work / windows.ICON)
        options["version"] = windows.version_information(name, description)
    elif sys.platform == "darwin":
        options = macos.signing_options()
    scripts = [script for script in found.scripts if script[0] not in leave_out]
    return EXE(modules, scripts, exclude_binaries=True, name=name, console=console, **options)


folder = COLLECT(
    program(CONSOLE_PROGRAM, f"{NAME} command line", ["windowed", *contents.WINDOWED_HOOKS], True),
    program(WINDOWED_PROGRAM, NAME, ["console"], False),
    binaries,
    datas,
    name=NAME,
)
if sys.platform == "darwin":
    BUNDLE(folder, **macos.bundle_options(work))

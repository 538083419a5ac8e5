"""One file with the licence of everything that is frozen into the app."""

import json
import re
import shutil
import sys
import sysconfig
from collections.abc import Iterable, Iterator
from importlib.metadata import Distribution, distribution, distributions
from pathlib import Path

from product import HERE, NAME, ROOT, run

from mnemo.model.hub import RELEASE

FILE = "LICENCES.txt"
LICENCE_FILE = re.compile(r"(licen[cs]e|copying|notice|thirdpartynotices)(?!.*\.pyc?$)", re.I)
QT_NOTE = """\
Qt and Qt for Python are used unchanged under the GNU LGPL version 3, whose text is below. They are
separate shared libraries in the PySide6 and shiboken6 folders, which you may replace. Their source
is at https://download.qt.io/official_releases/, and the licences of the code that Qt itself
includes are at https://doc.qt.io/qt-6/licenses-used-in-qt.html."""

Notice = tuple[str, str]


def _read(path: Path) -> str:
    return path.read_text("utf-8", "replace")


def _files(package: Distribution) -> list[Path]:
    return [Path(str(file.locate())) for file in package.files or []]


def _package_notice(package: Distribution) -> Notice:
    about = package.metadata.json
    texts = [_read(file) for file in _files(package) if LICENCE_FILE.match(file.name)]
    stated = about.get("license_expression") or about.get("license")
    if not (texts or stated):
        raise SystemExit(f"{package.name} is frozen into the app but states no licence")
    return f"{package.name} {package.version}", "\n\n".join(texts) or f"Licence: {stated}"


def _python_notice() -> Notice:
    places = (Path(sysconfig.get_path("stdlib")), Path(sys.base_prefix))
    texts = [_read(file) for place in places for file in place.glob("LICENSE*.txt")]
    if not texts:
        raise SystemExit(f"Cannot find Python's licence in {sys.base_prefix}")
    return f"Python {sys.version.split()[0]}", texts[0]


def _system_notices(sources: set[Path]) -> Iterator[Notice]:
    """Libraries that came from the system's packages, where those are Debian's kind."""
    names = [
        f"*/{path.parent.name}/{path.name}"
        for path in sources
        if str(path).startswith(("/lib/", "/usr/lib/")) and ".so." in path.name
    ]
    if names and shutil.which("dpkg"):
        owners = run("dpkg", "--search", *names, capture=True).splitlines()
        for name in sorted({line.partition(":")[0] for line in owners}):
            yield name, _read(Path("/usr/share/doc", name, "copyright"))


def _conda_notices(sources: set[Path]) -> Iterator[Notice]:
    """Libraries that came with a conda Python. Their texts are in conda's package cache."""
    prefix = Path(sys.base_prefix)
    libraries = {file.resolve() for file in sources if "site-packages" not in file.parts}
    for record in sorted(prefix.glob("conda-meta/*.json")):
        package = json.loads(record.read_bytes())
        if any((prefix / name).resolve() in libraries for name in package["files"]):
            found = Path(package["extracted_package_dir"], "info/licenses").rglob("*")
            texts = [_read(file) for file in sorted(found) if file.is_file()]
            title = f"{package['name']} {package['version']}"
            yield title, "\n\n".join([f"Licence: {package['license']}", *texts])


def write(folder: Path, sources: Iterable[Path]) -> Path:
    """`sources` are the files that were collected, where they lie on this computer."""
    frozen = set(sources)
    packages = {one.name: one for one in distributions() if frozen.intersection(_files(one))}
    packages.pop("mnemo-desktop", None)
    packages["pyinstaller"] = distribution("pyinstaller")  # For its bootloader.
    notices = [
        (NAME, _read(ROOT / "LICENSE")),
        (RELEASE.repository, "Licence: Apache-2.0, below. Changed: converted to 8-bit ONNX."),
        ("Qt", QT_NOTE),
        _python_notice(),
        ("OpenSSL, which Python uses", "Licence: Apache-2.0, below."),
        *(_package_notice(packages[name]) for name in sorted(packages, key=str.lower)),
        *_system_notices(frozen),
        *_conda_notices(frozen),
        *((file.stem, _read(file)) for file in sorted((HERE / "licences").iterdir())),
    ]
    rule = "=" * 80
    text = "\n".join(f"{rule}\n{title}\n{rule}\n\n{body.strip()}\n" for title, body in notices)
    (folder / FILE).write_text(text, "utf-8")
    return folder / FILE

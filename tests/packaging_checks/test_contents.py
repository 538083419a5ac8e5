import json
import re
import sqlite3
import sys
import tomllib
from pathlib import Path

import contents
import freeze
import icons
import notices
import pytest
from click.testing import CliRunner
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name
from product import CONSTRAINTS, ROOT
from PySide6.QtCore import QBuffer, QByteArray
from PySide6.QtGui import QImageReader

from mnemo.cli.main import cli


@pytest.mark.parametrize(
    "path",
    [
        "PySide6/Qt/plugins/platforms/libqxcb.so",
        "PySide6/Qt/plugins/platforms/libqcocoa.dylib",
        "PySide6/plugins/platforms/qwindows.dll",
        "PySide6/Qt/plugins/styles/libqmacstyle.dylib",
        "PySide6/Qt/plugins/iconengines/libqsvgicon.dylib",
        "PySide6/plugins/imageformats/qsvg.dll",
        "PySide6/Qt/plugins/platforminputcontexts/libibusplatforminputcontextplugin.so",
        "PySide6/translations/qtbase_zh_CN.qm",
        "PySide6/Qt/lib/QtWidgets.framework/Versions/A/QtWidgets",
        "onnxruntime/capi/onnxruntime_pybind11_state.pyd",
        "onnxruntime/capi/libonnxruntime_providers_shared.so",
        "opencc/clib/share/opencc/t2s.json",
        "model/graph.onnx",
    ],
)
def test_what_the_app_needs_is_kept_on_every_system(path):
    assert contents.is_used(path)


@pytest.mark.parametrize(
    "path",
    [
        "PySide6/Qt/plugins/imageformats/libqpdf.dylib",
        "PySide6/Qt/lib/QtQuick.framework/Versions/A/Resources/Info.plist",
        "QtQuick",
        "libQt6Qml.so.6",
        "PySide6/Qt6VirtualKeyboard.dll",
        "PySide6/opengl32sw.dll",
        "opencc/clib/lib64/libopencc.a",
        "PySide6/Qt/translations/qtbase_de.qm",
        "onnxruntime/capi/libonnxruntime.1.32.0.dylib",
    ],
)
def test_what_it_never_loads_is_left_out(path):
    assert not contents.is_used(path)


def test_pythons_own_copy_of_a_library_is_preferred_to_the_systems(tmp_path):
    (own := tmp_path / "lib/libssl.so.3").parent.mkdir()
    own.touch()
    assert contents.pythons_own("libssl.so.3", "/lib/libssl.so.3", tmp_path) == str(own)
    assert contents.pythons_own("libffi.so.8", "/lib/libffi.so.8", tmp_path) == "/lib/libffi.so.8"


def test_every_dependency_is_pinned_to_a_version_that_the_project_allows():
    lines = [line for line in CONSTRAINTS.read_text("utf-8").splitlines() if line[0] != "#"]
    pins = dict(re.match(r"([\w-]+)==([\w.]+)( ;|$)", line).group(1, 2) for line in lines)
    project = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))
    for line in [*project["project"]["dependencies"], *project["dependency-groups"]["dev"]]:
        needed = Requirement(line)
        assert pins[canonicalize_name(needed.name)] in needed.specifier


@pytest.mark.parametrize(
    ("kind", "sizes"), [("ico", icons.ICO_SIZES), ("icns", icons.ICNS_SIZES.values())]
)
def test_an_icon_file_holds_a_drawing_at_each_size(kind, sizes, qapp):
    buffer = QBuffer()
    buffer.setData(QByteArray(getattr(icons, kind)()))
    reader = QImageReader(buffer, kind.encode())
    images = [reader.read() for at in range(reader.imageCount()) if reader.jumpToImage(at)]
    assert [image.width() for image in images] == list(sizes)
    assert all(image.pixelColor(image.rect().center()).alpha() for image in images)


def test_the_licences_are_those_of_what_was_frozen(tmp_path):
    import click
    import PySide6

    text = notices.write(tmp_path, [Path(click.__file__), Path(PySide6.__file__)])
    text = text.read_text("utf-8")
    for expected in (
        "Pallets",
        "LESSER GENERAL PUBLIC",
        "granite-embedding",
        "PYTHON SOFTWARE FOUNDATION",
    ):
        assert expected in text
    assert "\nnumpy " not in text


def test_a_frozen_library_of_a_conda_python_brings_its_licence(tmp_path, monkeypatch):
    monkeypatch.setattr(sys, "base_prefix", str(tmp_path))
    (tmp_path / "conda-meta").mkdir()
    for name in ("libffi", "tk"):
        (texts := tmp_path / name / "info/licenses").mkdir(parents=True)
        (texts / "LICENSE").write_text(f"The terms of {name}", "utf-8")
        record = {"name": name, "version": "1", "license": "MIT", "files": [f"lib/{name}.so"]}
        record["extracted_package_dir"] = str(tmp_path / name)
        (tmp_path / f"conda-meta/{name}.json").write_text(json.dumps(record), "utf-8")
    (tmp_path / "LICENSE_PYTHON.txt").touch()
    text = notices.write(tmp_path, [tmp_path / "bin/../lib/libffi.so"]).read_text("utf-8")
    assert "The terms of libffi" in text and "The terms of tk" not in text


def test_a_release_refuses_a_faulty_sqlite_and_a_local_build_warns(monkeypatch, capsys):
    def checks(*version):
        monkeypatch.setattr(sqlite3, "sqlite_version_info", version)
        return json.loads(CliRunner().invoke(cli, ["doctor", "--json"]).stdout)["checks"]

    freeze.check_sqlite(checks(3, 51, 3), release=True)
    assert capsys.readouterr().err == ""
    freeze.check_sqlite(checks(3, 40, 1), release=False)
    assert "WARNING: SQLite 3.40.1" in capsys.readouterr().err
    with pytest.raises(SystemExit, match="cannot be released"):
        freeze.check_sqlite(checks(3, 40, 1), release=True)

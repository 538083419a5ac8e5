"""The app's icon in each system's format, drawn from its SVG at every size.

Both containers are a short table before PNG files; Qt's own writers keep only one size.
"""

import struct
from importlib.resources import files
from pathlib import Path

import linux
import macos
import windows
from PySide6.QtCore import QBuffer, QRectF, Qt
from PySide6.QtGui import QImage, QImageWriter, QPainter
from PySide6.QtSvg import QSvgRenderer

ICO_SIZES = (16, 20, 24, 32, 40, 48, 64, 256)
ICNS_SIZES = {
    b"ic11": 32,
    b"ic12": 64,
    b"ic07": 128,
    b"ic08": 256,
    b"ic13": 256,
    b"ic09": 512,
    b"ic14": 512,
    b"ic10": 1024,
}
PNG_SIZE = 256


def png(size: int) -> bytes:
    drawing = QSvgRenderer(files("mnemo_assets").joinpath("icons/app.svg").read_bytes())
    if not drawing.isValid():
        raise SystemExit("Qt cannot read icons/app.svg")
    image = QImage(size, size, QImage.Format.Format_ARGB32)
    image.fill(Qt.GlobalColor.transparent)
    with QPainter(image) as painter:
        drawing.render(painter, QRectF(image.rect()))
    buffer = QBuffer()
    QImageWriter(buffer, b"png").write(image)
    return bytes(buffer.data().data())


def ico() -> bytes:
    images = [png(size) for size in ICO_SIZES]
    entry = struct.Struct("<BBxxHHII")
    table = struct.pack("<xxHH", 1, len(images))
    offset = len(table) + entry.size * len(images)
    for size, image in zip(ICO_SIZES, images, strict=True):
        table += entry.pack(size % 256, size % 256, 1, 32, len(image), offset)
        offset += len(image)
    return table + b"".join(images)


def icns() -> bytes:
    def block(kind: bytes, data: bytes) -> bytes:
        return struct.pack(">4sI", kind, len(data) + 8) + data

    return block(b"icns", b"".join(block(kind, png(size)) for kind, size in ICNS_SIZES.items()))


def write_all(folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    (folder / windows.ICON).write_bytes(ico())
    (folder / macos.ICON).write_bytes(icns())
    (folder / linux.ICON).write_bytes(png(PNG_SIZE))

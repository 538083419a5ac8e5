"""Our line icons, drawn at any scale in the theme's colour of the moment."""

from functools import cache, lru_cache

from PySide6.QtCore import QRect, QSize, Qt
from PySide6.QtGui import QIcon, QIconEngine, QPainter, QPixmap
from PySide6.QtSvg import QSvgRenderer

from mnemo_assets import FOLDER
from mnemo_desktop.theme import colours


@lru_cache(256)
def drawn(name: str, colour: str, side: int) -> QPixmap:
    """`icons/<name>.svg`, `side` device pixels wide, with `colour` for its `currentColor`."""
    source = (FOLDER / "icons" / f"{name}.svg").read_bytes()
    pixmap = QPixmap(side, side)
    pixmap.fill(Qt.GlobalColor.transparent)
    with QPainter(pixmap) as painter:
        QSvgRenderer(source.replace(b"currentColor", colour.encode())).render(painter)
    return pixmap


class _Themed(QIconEngine):
    def __init__(self, name: str, tone: str) -> None:
        super().__init__()
        self._name, self._tone = name, tone

    def clone(self) -> QIconEngine:
        return _Themed(self._name, self._tone)

    def pixmap(self, size: QSize, mode: QIcon.Mode, state: QIcon.State) -> QPixmap:
        tone = "accent" if state == QIcon.State.On else self._tone
        colour = getattr(colours(), "faint" if mode == QIcon.Mode.Disabled else tone)
        return drawn(self._name, colour, max(1, min(size.width(), size.height())))

    def paint(self, painter: QPainter, rect: QRect, mode: QIcon.Mode, state: QIcon.State) -> None:
        size = rect.size() * painter.device().devicePixelRatioF()
        painter.drawPixmap(rect, self.pixmap(size, mode, state))


@cache
def icon(name: str, tone: str = "muted") -> QIcon:
    """`tone` names one of the theme's colours; a checked button's icon takes the accent."""
    return QIcon(_Themed(name, tone))


def app_icon() -> QIcon:
    whole = QIcon()
    for side in (16, 32, 64, 256):
        whole.addPixmap(drawn("app", "", side))
    return whole

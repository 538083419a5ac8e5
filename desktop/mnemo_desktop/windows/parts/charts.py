"""Two small charts: a fact's trust over time, and the use of the memory by day."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date

from PySide6.QtCore import QDate, QLocale, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QToolTip, QWidget

from mnemo.facts import USABLE_TRUST
from mnemo_desktop.theme import colours, small_font
from mnemo_desktop.wording import ago

_ALIGN = Qt.AlignmentFlag


class _Chart(QWidget):
    def _axes(self, painter: QPainter, levels: dict[float, str], first: str, last: str) -> QRectF:
        """Draw a line for each share of the height, and the two ends' names; returns the plot."""
        painter.setFont(small_font(self.font()))
        metrics = painter.fontMetrics()
        line, left = metrics.height(), max(map(metrics.horizontalAdvance, levels.values())) + 8
        plot = QRectF(self.rect()).adjusted(left, line // 2, -4, -line - 9)
        for share, name in levels.items():
            y = plot.bottom() - share * plot.height()
            style = Qt.PenStyle.DashLine if 0 < share < 1 else Qt.PenStyle.SolidLine
            painter.setPen(QPen(QColor(colours().border), 1, style))
            painter.drawLine(QPointF(plot.left(), y), QPointF(plot.right(), y))
            painter.setPen(QColor(colours().muted))
            painter.drawText(QRectF(0, y - line / 2, left - 7, line), _ALIGN.AlignRight, name)
        below = QRectF(plot.left(), plot.bottom() + 4, plot.width(), line + 5)  # Chinese is taller.
        painter.drawText(below, _ALIGN.AlignLeft, first)
        painter.drawText(below, _ALIGN.AlignRight, last)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        return plot


class TrustPlot(_Chart):
    def __init__(self) -> None:
        super().__init__()
        self.points: Sequence[tuple[float, float]] = []
        self._now = 0.0
        self.setFixedHeight(96)
        self.setAccessibleName(self.tr("Trust over time"))

    def plot(self, points: Sequence[tuple[float, float]], now: float) -> None:
        """Times with the trust from then on, oldest first."""
        self.points, self._now = points, now
        self.setAccessibleDescription(", ".join(f"{trust:.2f}" for _, trust in points[-10:]))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.points:
            return
        times = [at for at, _ in self.points]
        start, accent = min(times), QColor(colours().accent)
        span = max(max(self._now, *times) - start, 1)
        levels = {share: f"{share:g}" for share in (0, USABLE_TRUST, 1)}
        with QPainter(self) as painter:
            plot = self._axes(painter, levels, ago(start, self._now), self.tr("now"))
            steps: list[QPointF] = []
            for at, trust in self.points:
                x = plot.left() + plot.width() * (at - start) / span
                y = plot.bottom() - trust * plot.height()
                steps += [QPointF(x, steps[-1].y() if steps else y), QPointF(x, y)]
            steps.append(QPointF(plot.right(), steps[-1].y()))
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(QColor(accent.red(), accent.green(), accent.blue(), 30))
            painter.drawPolygon([plot.bottomLeft(), *steps, plot.bottomRight()])
            painter.setPen(QPen(accent, 1.6))
            painter.drawPolyline(steps)
            painter.setBrush(accent)
            for point in steps[1::2]:
                painter.drawEllipse(point, 1.8, 1.8)


@dataclass(frozen=True)
class Day:
    day: date
    searches: int
    saves: int


class UseChart(_Chart):
    def __init__(self) -> None:
        super().__init__()
        self.days: Sequence[Day] = []
        self._plot = QRectF()
        self.setFixedHeight(92)
        self.setMouseTracking(True)
        self.setAccessibleName(self.tr("Searches and changes by day"))

    def plot(self, days: Sequence[Day]) -> None:
        self.days = days
        self.setAccessibleDescription("; ".join(map(self._told, days[-7:])))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        if not self.days:
            return
        most = max(1, *(one.searches + one.saves for one in self.days))
        with QPainter(self) as painter:
            first = self._named(self.days[0])
            plot = self._plot = self._axes(painter, {0: "0", 1: str(most)}, first, self.tr("today"))
            width = plot.width() / len(self.days)
            painter.setPen(Qt.PenStyle.NoPen)
            for at, one in enumerate(self.days):
                x, y = plot.left() + (at + 0.15) * width, plot.bottom()
                for count, colour in (
                    (one.searches, colours().accent),
                    (one.saves, colours().good),
                ):
                    if count:
                        height = max(2, plot.height() * count / most)
                        y -= height
                        painter.setBrush(QColor(colour))
                        painter.drawRoundedRect(QRectF(x, y, width * 0.7, height - 0.5), 2, 2)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        share = (event.position().x() - self._plot.left()) / max(self._plot.width(), 1)
        told = self._told(self.days[int(share * len(self.days))]) if 0 <= share < 1 else ""
        QToolTip.showText(event.globalPosition().toPoint(), told, self)

    def _named(self, one: Day) -> str:
        return QLocale().toString(QDate(one.day.year, one.day.month, one.day.day), self.tr("MMM d"))

    def _told(self, one: Day) -> str:
        searches = self.tr("%n search(es)", "", one.searches)
        return " · ".join((self._named(one), searches, self.tr("%n change(s)", "", one.saves)))

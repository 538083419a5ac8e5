"""Pages made of titled cards, whose lines have words on the left and controls on the right."""

from collections.abc import Iterable

from PySide6.QtCore import Qt
from PySide6.QtGui import QWheelEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QCheckBox,
    QComboBox,
    QFrame,
    QLayout,
    QSpinBox,
    QWidget,
)

from mnemo_desktop.widgets.basics import (
    PAGE_MARGINS,
    STRETCH,
    Item,
    Role,
    column,
    label,
    panel,
    restyle,
    row,
    scrolling,
)

WIDEST_PAGE = 780


class Line(QFrame):
    def __init__(self, title: str, note: str = "", *controls: QWidget) -> None:
        super().__init__()
        self.title = label(title, wrap=True)
        self.note = label(role="small", wrap=True)
        for text in (self.title, self.note):  # A long path must not widen the page.
            text.setMinimumWidth(40)
        words = column(STRETCH, self.title, self.note, STRETCH, spacing=2)
        self.row = row(words, 8, margins=(14, 10, 14, 10), grow=0)
        self.row.addStrut(28)
        self.setLayout(self.row)
        self.add_controls(*controls)
        self.say(note)

    def add_controls(self, *controls: QWidget) -> None:
        title = self.title.text()
        for control in controls:
            self.row.addWidget(control)
            text = control.text() if isinstance(control, QAbstractButton) else ""
            if not control.accessibleName():
                control.setAccessibleName(f"{text}: {title}" if text else title)

    def say(self, note: str, tone: Role = "") -> None:
        self.note.setText(note)
        self.note.setVisible(bool(note))
        restyle(self.note, tone=tone)


class Card(QFrame):
    def __init__(self, *lines: QWidget) -> None:
        super().__init__()
        self.setProperty("role", "card")
        self.lines = column(spacing=0)
        self.setLayout(self.lines)
        self.add(lines)

    def add(self, lines: Iterable[QWidget]) -> None:
        for line in lines:
            line.setProperty("ruled", self.lines.count() > 0)
            self.lines.addWidget(line)


def section(title: str, *items: Item) -> QWidget:
    return panel(column(label(title, "heading"), *items, margins=(0, 10, 0, 0)))


def card_page(title: str, lead: str, *items: Item) -> QLayout:
    """A scrolling page that keeps to a readable width."""
    heading = column(label(title, "title"), *[label(lead, "muted", wrap=True)] * bool(lead))
    heading.setSpacing(4)
    body = panel(column(heading, *items, STRETCH, spacing=12, margins=PAGE_MARGINS))
    body.setMaximumWidth(WIDEST_PAGE)
    return column(scrolling(row(body)))


class Switch(QCheckBox):
    """A setting that is on or off; the style sheet gives it its look."""


class Choice(QComboBox):
    """The wheel scrolls the page under it, and never changes the choice."""

    def __init__(self, options: Iterable[tuple[str, object]] = ()) -> None:
        super().__init__(sizeAdjustPolicy=QComboBox.SizeAdjustPolicy.AdjustToContents)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        for text, value in options:
            self.addItem(text, value)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()


class Number(QSpinBox):
    """It changes on Enter or on leaving it, not at each digit, and not by the wheel."""

    def __init__(self, least: int, most: int) -> None:
        super().__init__(minimum=least, maximum=most)
        self.setKeyboardTracking(False)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)

    def wheelEvent(self, event: QWheelEvent) -> None:
        event.ignore()

"""Telling and asking: empty states, banners and questions."""

from collections.abc import Callable, Sequence
from typing import Literal

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFrame, QWidget

from mnemo_desktop.widgets.basics import STRETCH, Glyph, Kind, button, column, label, restyle, row

Tone = Literal["accent", "good", "warning", "danger"]
TONE_ICONS = {"accent": "info", "good": "check", "warning": "warning", "danger": "warning"}


class EmptyState(QWidget):
    """What a list shows in place of nothing: why it is empty, and what to do next."""

    def __init__(self, icon: str, title: str = "", text: str = "", *actions: QWidget) -> None:
        super().__init__()
        self.glyph = Glyph(icon, "faint", 40)
        self.title = label(title, "heading", wrap=True)
        self.text = label(text, "muted", wrap=True)
        for words in (self.title, self.text):
            words.setAlignment(Qt.AlignmentFlag.AlignCenter)
        glyph, buttons = row(STRETCH, self.glyph, STRETCH), row(STRETCH, *actions, STRETCH)
        middle = column(STRETCH, glyph, 4, self.title, self.text, 6, buttons, STRETCH, spacing=6)
        whole = row(STRETCH, middle, STRETCH, margins=16)
        whole.setStretch(1, 5)
        self.setLayout(whole)

    def say(self, title: str, text: str = "") -> None:
        self.title.setText(title)
        self.text.setText(text)


class Banner(QFrame):
    """A message that stays in a page for as long as it holds. Without text it is hidden."""

    def __init__(self, *actions: QWidget) -> None:
        super().__init__()
        self._glyph = Glyph("info")
        self.message = label(wrap=True)
        self.message.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.setLayout(
            row(self._glyph, self.message, *actions, spacing=10, margins=(12, 8, 10, 8), grow=1)
        )
        self.hide()

    def say(self, text: str, tone: Tone = "warning") -> None:
        self.message.setText(text)
        self._glyph.show_icon(TONE_ICONS[tone], tone)
        restyle(self, tone=tone)
        self.setVisible(bool(text))


Answer = tuple[str, Kind, Callable[[], object]]


class Question(QDialog):
    """Cancel and the given answers, the last of which Enter picks unless it destroys something."""

    def __init__(
        self, parent: QWidget | None, title: str, text: str, answers: Sequence[Answer]
    ) -> None:
        super().__init__(parent)
        self.setWindowTitle("Mnemo")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.title = label(title, "heading", wrap=True)
        self.text = label(text, "muted", wrap=True)
        self.text.setMinimumWidth(380)
        self.cancel = button(self.tr("Cancel"), self.reject)
        self.answers = [button(name, self._answering(act), kind) for name, kind, act in answers]
        self.body = column(self.title, self.text)
        buttons = row(STRETCH, self.cancel, *self.answers)
        self.setLayout(column(self.body, buttons, spacing=18, margins=20, grow=0))
        for one in (self.cancel, *self.answers):
            one.setAutoDefault(True)
        safe = self.answers[-1] if answers and answers[-1][1] != "danger" else self.cancel
        safe.setDefault(True)
        safe.setFocus()

    def _answering(self, act: Callable[[], object]) -> Callable[[], None]:
        def answer() -> None:
            self.accept()
            act()

        return answer


def ask(
    parent: QWidget, title: str, text: str, *answers: Answer, field: QWidget | None = None
) -> Question:
    """Returns at once; the chosen answer's function is called later. A field gets the focus."""
    question = Question(parent, title, text, answers)
    if field:
        question.body.addWidget(field)
        field.setFocus()
    question.open()
    return question

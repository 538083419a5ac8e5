"""The selected finding, with the buttons that mend it."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import cast

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QPushButton, QStackedWidget, QWidget

from mnemo.facts import Fact, length_penalty
from mnemo.results import Conflict, FactKind, redact
from mnemo_desktop.context import Context
from mnemo_desktop.widgets.basics import ElidedLabel, Kind, button, column, row, shortcut
from mnemo_desktop.widgets.notices import EmptyState
from mnemo_desktop.windows.audit.findings import Finding
from mnemo_desktop.windows.parts.acts import Acts
from mnemo_desktop.windows.parts.names import warning_name
from mnemo_desktop.windows.parts.texts import SideBySide, TextBox
from mnemo_desktop.wording import ago

FIXES = {
    "conflicts": ("both", "older", "newer"),
    "duplicates": ("distinct", "merge"),
    "flagged": ("dismiss", "remove", "erase", "redact"),
    "long": ("dismiss", "remove", "summarise"),
    "unhelpful": ("dismiss", "remove", "pin"),
    "aging": ("dismiss", "remove", "pin"),
    "faded": ("dismiss", "remove", "pin"),
}
"""By kind of finding. The last is the usual one."""
VIEW_HEIGHT, LONG_VIEW_HEIGHT = 210, 420
"""In a tall window the buttons stay near the text, and in one place for all findings of a kind."""


def _whole(fact: Fact) -> str:
    return "\n\n".join(filter(None, (fact.content, fact.summary, ", ".join(fact.visible_tags))))


class Fixes(QWidget):
    summary_wanted = Signal()
    begun = Signal()
    """A fix of the selected findings is on its way."""

    def __init__(self, context: Context, acts: Acts) -> None:
        super().__init__()
        self._context, self._acts, self._memory = context, acts, context.memory
        self._kind = ""
        self._facts: list[Fact] = []
        """The selected ones; of a pair, the older and the newer."""
        self.note = ElidedLabel(role="muted")
        self.open_button = button(self.tr("Open"), self._open, "link")
        shortcut(self.open_button, "Return", self._open)
        self.text = TextBox(self.tr("Content"), read_only=True)
        self.pair = SideBySide(self.tr("Older"), self.tr("Newer"))
        self.redaction = SideBySide(self.tr("As stored"), self.tr("Redacted"))
        self._several = EmptyState("copy", "", self.tr("The buttons below apply to all of them."))
        self._views = QStackedWidget()
        for view in (self.text, self.pair, self.redaction, self._several):
            self._views.addWidget(view)
        head, foot = row(self.note, self.open_button, grow=0), row(spacing=6)
        whole = column(head, self._views, 2, foot, spacing=6, grow=1)
        whole.addStretch(0)
        self.setLayout(whole)
        self.buttons: dict[str, QPushButton] = {}
        for name, text, kind, keys, fix in self._fixes():
            made = self.buttons[name] = button(text, partial(self._fix, fix), kind)
            key = shortcut(made, keys, made.click)
            key.setAutoRepeat(False)
            made.setToolTip(key.key().toString(QKeySequence.SequenceFormat.NativeText))
            foot.addWidget(made)
            if name == "dismiss":
                foot.addStretch(1)

    def _fixes(self) -> list[tuple[str, str, Kind, str, Callable[[list[Fact]], object]]]:
        acts = self._acts
        return [
            ("both", self.tr("Both are true"), "", "B", lambda two: acts.keep_both(*two)),
            ("distinct", self.tr("Keep both"), "", "B", lambda two: acts.keep_both(*two)),
            ("dismiss", self.tr("Dismiss"), "", "D", self._dismiss),
            ("older", self.tr("Keep older"), "", "O", lambda two: acts.keep_one(*two)),
            ("newer", self.tr("Keep newer"), "primary", "N", lambda two: acts.keep_one(*two[::-1])),
            ("merge", self.tr("Merge"), "primary", "M", self._merge),
            ("erase", self.tr("Delete forever…"), "danger", "Shift+Del", acts.erase),
            ("remove", self.tr("Remove"), "", "Del", acts.remove),
            ("redact", self.tr("Redact"), "primary", "R", self._redact),
            ("pin", self.tr("Pin"), "primary", "P", acts.pin),
            (
                "summarise",
                self.tr("Summarise…"),
                "primary",
                "S",
                lambda _: self.summary_wanted.emit(),
            ),
        ]

    def show_findings(self, kind: str, findings: Sequence[Finding]) -> None:
        facts = [
            fact
            for one in findings
            for fact in ((one.older, one.newer) if isinstance(one, Conflict) else (one,))
        ]
        self.setEnabled(bool(facts))
        if (kind, facts) == (self._kind, self._facts):
            return
        self._kind, self._facts = kind, facts
        self._views.setMaximumHeight(LONG_VIEW_HEIGHT if kind == "long" else VIEW_HEIGHT)
        for name, one in self.buttons.items():
            one.setVisible(name in FIXES[kind])
        self.open_button.setVisible(len(findings) == 1)
        self.note.setText(self._evidence(facts[-1]) if len(findings) == 1 else "")
        view: QWidget = self.text
        if len(findings) != 1:
            view = self._several
            self._several.title.setText(self.tr("%n fact(s) selected", "", len(facts)))
        elif len(facts) == 2:
            view = self.pair
            self.pair.compare(facts[0].content, facts[1].content, list(map(self._standing, facts)))
        elif kind == "flagged":
            view = self.redaction
            self.redaction.compare(_whole(facts[0]), redact(_whole(facts[0])))
        else:
            self.text.setText(facts[0].content)
        self._views.setCurrentWidget(view)

    def _standing(self, fact: Fact) -> str:
        stated = ago(fact.asserted_at or fact.created_at, self._context.memory.now())
        return " · ".join((f"#{fact.id}", stated, self.tr("trust {:.2f}").format(fact.trust)))

    def _evidence(self, fact: Fact) -> str:
        match self._kind:
            case "conflicts":
                return self.tr("The one you do not keep goes to the trash")
            case "duplicates":
                return self.tr("Merging keeps the fuller text and all tags")
            case "flagged":
                return ", ".join(map(warning_name, fact.flags.split(",")))
            case "long":
                told = self.tr("{} characters · score ×{:.2f}")
                return told.format(len(fact.content), length_penalty(len(fact.content)))
            case "unhelpful":
                return self.tr("Helpful in {} of {} retrievals").format(
                    fact.helpful, fact.retrievals
                )
            case "aging":
                last = ago(fact.retrieved_at or 0, self._context.memory.now())
                return self.tr("Last retrieved {}").format(last)
        return self._standing(fact)

    def _open(self) -> None:
        self._context.fact_wanted.emit(self._facts[-1].id)

    def _fix(self, fix: Callable[[list[Fact]], object]) -> None:
        if not self._acts.busy:
            self.begun.emit()
            fix(self._facts)

    def _dismiss(self, facts: list[Fact]) -> None:
        kind = cast(FactKind, self._kind)

        def for_all(change: Callable[[int, FactKind], None]) -> None:
            for fact in facts:
                change(fact.id, kind)

        self._acts.run(
            self.tr("Dismissed %n finding(s)", "", len(facts)),
            partial(for_all, self._memory.dismiss),
            partial(for_all, self._memory.undismiss),
        )

    def _redact(self, facts: list[Fact]) -> None:
        told = self.tr(
            "Redacted. The history holds the old text until you delete the fact forever."
        )
        self._acts.revise(told, facts, self._memory.redact)

    def _merge(self, two: list[Fact]) -> None:
        memory = self._context.memory
        made: list[tuple[int, int]] = []

        def work() -> None:
            before = {fact.id: self._context.memory.get(fact.id).version for fact in two}
            self._memory.merge(*before)
            made.extend(
                (fact_id, change.version)
                for fact_id, version in before.items()
                for change in memory.details(fact_id).history
                if change.version > version and change.cause in ("merged", "superseded")
            )

        self._acts.run(
            self.tr("Merged"), work, lambda: [self._memory.undo_change(*one) for one in made]
        )

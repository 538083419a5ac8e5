"""The briefing as an assistant gets it, and its lines with "always" and "never"."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QListView, QWidget

from mnemo.facts import Fact
from mnemo.results import BUDGET, HOOK_BUDGET, Edit
from mnemo_desktop.context import Context
from mnemo_desktop.widgets.basics import ElidedLabel, button, column, row, shortcut
from mnemo_desktop.widgets.cards import Choice
from mnemo_desktop.windows.parts.acts import Acts
from mnemo_desktop.windows.parts.rows import Badge, Row, RowList, fact_row
from mnemo_desktop.windows.parts.texts import TextBox
from mnemo_desktop.windows.projects.reading import Inside

LEFT_OUT_SHOWN = 100


class BriefingView(QWidget):
    budget_changed = Signal()

    def __init__(self, context: Context, acts: Acts) -> None:
        super().__init__()
        self._acts = acts
        self.way = Choice(
            [(self.tr("On connecting"), BUDGET), (self.tr("Through a hook"), HOOK_BUDGET)]
        )
        self.way.setAccessibleName(self.tr("How the assistant is briefed"))
        self.way.setProperty("role", "filter")
        self.way.currentIndexChanged.connect(self.budget_changed)
        self.room = ElidedLabel(role="small")
        self.text = TextBox(self.tr("The briefing"), read_only=True)
        self.text.setMinimumHeight(60)
        self.lines: RowList[Fact] = RowList(context, self.tr("Its facts"), lines=1)
        self.lines.setMinimumHeight(60)
        self.lines.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.always = button(self.tr("Always"), self._always, "chip")
        self.never = button(self.tr("Never"), self._never, "chip")
        for chip, key in ((self.always, "A"), (self.never, "N")):
            chip.setCheckable(True)
            keys = shortcut(chip, key, chip.click).key()
            chip.setToolTip(keys.toString(QKeySequence.SequenceFormat.NativeText))
        self._caption = ElidedLabel(role="small")
        steering = row(self._caption, self.always, self.never, spacing=6, grow=0)
        whole = column(row(self.way, self.room, grow=1), spacing=6)
        whole.addWidget(self.text, 5)
        whole.addLayout(steering)
        whole.addWidget(self.lines, 4)
        self.setLayout(whole)
        self.lines.picked.connect(lambda: self._show_selection(scroll=True))
        self.lines.doubleClicked.connect(
            lambda index: context.fact_wanted.emit(self.lines.rows[index.row()].item.id)
        )

    @property
    def budget(self) -> int:
        return int(self.way.currentData())

    def show_inside(self, inside: Inside, *, afresh: bool) -> None:
        briefing = inside.briefing
        bar = self.text.verticalScrollBar()
        scrolled = 0 if afresh else bar.value()
        self.text.setText(briefing.text)
        bar.setValue(scrolled)
        used = self.tr("{used:,} of {room:,} characters")
        self.room.setText(used.format(used=len(briefing.text), room=briefing.budget))
        no_room, never = (self.tr("No room"), "warning"), (self.tr("Never"), "muted")
        rows = [self._row(line.fact) for line in briefing.lines]
        rows += [self._row(line.fact, no_room) for line in briefing.left_out[:LEFT_OUT_SHOWN]]
        rows += [self._row(fact, never) for fact in inside.excluded]
        self.lines.show_rows(rows, afresh=afresh)
        told = [self.tr("%n fact(s) briefed", "", len(briefing.lines))]
        if count := len(briefing.left_out):
            many = self.tr("over {} did not fit").format(LEFT_OUT_SHOWN)
            told.append(many if count > LEFT_OUT_SHOWN else self.tr("%n did not fit", "", count))
        self._caption.setText(" · ".join(told))
        self._show_selection()

    def _row(self, fact: Fact, *badges: Badge) -> Row[Fact]:
        shown = fact_row(fact, fact, *badges)
        return replace(shown, notes=(f"#{fact.id}", *shown.notes), trust=None)

    def _facts(self) -> list[Fact]:
        return [one.item for one in self.lines.selected()]

    def _show_selection(self, *, scroll: bool = False) -> None:
        facts, shown = self._facts(), self.text.shown()
        for chip in (self.always, self.never):
            chip.setEnabled(bool(facts))
        self.always.setChecked(bool(facts) and all(f.pinned and not f.unbriefed for f in facts))
        self.never.setChecked(bool(facts) and all(fact.unbriefed for fact in facts))
        starts = [at + 1 for fact in facts if (at := shown.find(f"\n- #{fact.id} ")) >= 0]
        self.text.mark([(at, f"{shown}\n".find("\n", at)) for at in starts])
        if scroll and starts:
            self.text.reveal(starts[0])

    def _always(self) -> None:
        facts = self._facts()
        if self.always.isChecked():
            message = self.tr("Always briefed: %n fact(s)", "", len(facts))
            self._acts.change(message, facts, Edit(pinned=True, unbriefed=False))
        else:
            self._acts.change(self.tr("Briefed when there is room"), facts, Edit(pinned=False))

    def _never(self) -> None:
        facts = self._facts()
        if self.never.isChecked():
            message = self.tr("Never briefed, but still found: %n fact(s)", "", len(facts))
            self._acts.change(message, facts, Edit(unbriefed=True))
        else:
            self._acts.change(self.tr("Briefed when there is room"), facts, Edit(unbriefed=False))

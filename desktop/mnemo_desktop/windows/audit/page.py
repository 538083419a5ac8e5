"""The kinds of finding as tiles, the findings of one kind, and the selected one's fix."""

from collections.abc import Hashable
from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QListView, QProgressBar, QPushButton, QSizePolicy

from mnemo.errors import MnemoError
from mnemo.facts import Fact
from mnemo.replies import TIDY_PROMPT
from mnemo.results import Findings
from mnemo_desktop.context import Context
from mnemo_desktop.widgets.basics import (
    PAGE_MARGINS,
    ElidedLabel,
    button,
    column,
    label,
    panel,
    restyle,
    row,
    shortcut,
)
from mnemo_desktop.widgets.notices import EmptyState
from mnemo_desktop.widgets.page import Page
from mnemo_desktop.widgets.toast import toast
from mnemo_desktop.windows.audit.findings import Finding, Kind, Report, kinds, report
from mnemo_desktop.windows.audit.fixes import Fixes
from mnemo_desktop.windows.parts.acts import Acts
from mnemo_desktop.windows.parts.rows import Row, RowList
from mnemo_desktop.windows.summary import SummaryEditor


class Tile(QPushButton):
    def __init__(self, kind: Kind) -> None:
        super().__init__()
        self._title = kind.title
        self.count, name = label("–", "title"), ElidedLabel(kind.label, "small")
        for one in (self.count, name):
            one.setAlignment(Qt.AlignmentFlag.AlignCenter)
            one.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setLayout(column(self.count, name, spacing=0, margins=(2, 6, 2, 7)))
        self.setCheckable(True)
        self.setProperty("kind", "tile")
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.setToolTip(kind.title)
        self.setAccessibleName(kind.title)

    def show_count(self, count: int) -> None:
        self.count.setText(self.locale().toString(count))
        self.setAccessibleName(f"{self._title}: {count}")
        restyle(self.count, none=not count)


class AuditPage(Page):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self._kinds = kinds()
        self.kind = next(iter(self._kinds))
        self._report: Report | None = None
        self._running = self._again = False
        self._asked = True
        """The user asked for this run, so it shows its progress and goes to what it finds."""
        self._mending: set[tuple[str, Hashable]] = set()
        self._mended: set[tuple[str, Hashable]] = set()
        """Since the shown report was begun."""
        self.status = ElidedLabel(role="muted")
        self.run_button = button(self.tr("Run audit"), self.run_audit, icon="audit")
        self._progress = QProgressBar(maximum=0, textVisible=False)
        self._progress.setFixedWidth(70)
        self._progress.setAccessibleName(self.tr("Auditing…"))
        self.tiles = {name: Tile(kind) for name, kind in self._kinds.items()}
        self.title, self.why = label(role="heading"), label(role="muted", wrap=True)
        self.findings: RowList[Finding] = RowList(context, self.tr("Findings"))
        self.findings.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.tidy_button = button(self.tr("Copy a request to tidy"), self._copy_request, "link")
        self.tidy_button.setToolTip(self.tr("An assistant can settle and shorten these for you."))
        acts = Acts(self, context)
        self.fixes = Fixes(context, acts)
        self.empty = EmptyState("check")
        self._lay_out()
        self.findings.picked.connect(self._show_selection)
        self.findings.doubleClicked.connect(self.fixes.open_button.click)
        self.fixes.summary_wanted.connect(self._summarise)
        acts.begun.connect(self._begun)
        acts.ended.connect(self._ended)
        shortcut(self, "Ctrl+R", self.run_audit)
        shortcut(self, "Ctrl+]", partial(self._step, 1))
        shortcut(self, "Ctrl+[", partial(self._step, -1))
        self.show_kind(self.kind)

    def _lay_out(self) -> None:
        tiles = row(spacing=6)
        for name, tile in self.tiles.items():
            tile.clicked.connect(partial(self._tile_clicked, name))
            tiles.addWidget(tile, 1)
        heading = column(label(self.tr("Audit"), "title"), self.status, spacing=2)
        head = row(heading, self._progress, self.tidy_button, self.run_button, spacing=12, grow=0)
        self.findings.setMinimumWidth(170)
        sides = row(spacing=12)
        sides.addWidget(self.findings, 2)
        sides.addWidget(self.fixes, 3)
        self._sides = panel(sides)
        about, body = column(self.title, self.why, spacing=2), column(self._sides, self.empty)
        self.setLayout(column(head, tiles, about, body, spacing=12, margins=PAGE_MARGINS, grow=3))

    def run_audit(self) -> None:
        self._asked = True
        self.refresh()

    def enter(self) -> None:
        (self.findings if self.findings.rows else self).setFocus()

    def refresh(self) -> None:
        """One audit at a time, each of which is shown: steady writes must not starve the page."""
        if self._asked:
            self._progress.show()
            self.status.setText(self.tr("Auditing…"))
        self._again, running, self._running = self._running, self._running, True
        if not running:
            shown = partial(self._show_report, set(self._mended))
            self.workers.read(self, "audit", partial(report, self.memory), shown, self._failed)

    def show_kind(self, kind: str) -> None:
        afresh, self.kind = kind != self.kind, kind
        for name, tile in self.tiles.items():
            tile.setChecked(name == kind)
            if self._report:
                tile.show_count(self._open(name).count)
        self.title.setText(self._kinds[kind].title)
        self.why.setText(self._kinds[kind].why)
        rows = self._open(kind).items
        self.findings.show_rows(rows, afresh=afresh)
        self.show_list(self._sides, self.empty, self.findings, filled=bool(rows))
        self._show_selection()
        if not self._report:
            self.empty.say(self.tr("Auditing…"), self.tr("An audit changes nothing."))
        elif any(self._open(name).count for name in self._kinds):
            self.empty.say(self.tr("None of these"), self.tr("Choose another kind above."))
        else:
            self.empty.say(self.tr("All is well"), self.tr("Nothing needs your attention."))

    def _copy_request(self) -> None:
        QGuiApplication.clipboard().setText(TIDY_PROMPT)
        toast(self, self.tr("Copied. Paste it to a connected assistant."))

    def _tile_clicked(self, kind: str, _checked: bool = False) -> None:
        self.show_kind(kind)
        self.enter()

    def _step(self, by: int) -> None:
        names = list(self._kinds)
        self._tile_clicked(names[(names.index(self.kind) + by) % len(names)])

    def _open(self, kind: str) -> Findings[Row[Finding]]:
        if not self._report:
            return Findings(0, [])
        found = self._report.found[kind]
        left = [one for one in found.items if (kind, one.key) not in self._mended]
        return Findings(found.count - len(found.items) + len(left), left)

    def _show_report(self, reflected: set[tuple[str, Hashable]], found: Report) -> None:
        self._report = found
        self._mended -= reflected
        pressing = [name for name in self._kinds if found.found[name].count]
        turn = self._asked and pressing and self.kind not in pressing
        self.show_kind(pressing[0] if turn else self.kind)
        if self._asked and self.isVisible():
            self.enter()
        count = sum(its.count for kind, its in found.found.items() if kind != "alike")
        told = [
            self.tr("%Ln fact(s) checked", "", found.total),
            self.tr("%Ln finding(s)", "", count),
        ]
        if found.uncompared:
            told.append(self.tr("%Ln still to be compared for conflicts", "", found.uncompared))
        self._finish(" · ".join(told))

    def _failed(self, error: MnemoError) -> None:
        self.empty.say(self.tr("The audit failed"), str(error))
        self._finish(str(error))

    def _finish(self, status: str) -> None:
        self.status.setText(status)
        self._progress.hide()
        self._running = self._asked = False
        if self._again:
            self.outdate()

    def _show_selection(self) -> None:
        self.fixes.show_findings(self.kind, [one.item for one in self.findings.selected()])

    def _begun(self) -> None:
        self._mending = {(self.kind, one.key) for one in self.findings.selected()}

    def _ended(self, succeeded: bool, undoing: bool) -> None:
        """A mended finding leaves at once, since a large store takes a while to audit again."""
        if undoing:
            self._mended.clear()
        elif succeeded:
            self._mended |= self._mending
        self._mending = set()
        self.show_kind(self.kind)
        self.outdate()

    def _summarise(self) -> None:
        """The selected facts or, from a single one, the whole list onwards."""
        chosen, rows = self.findings.selected(), self.findings.rows
        if len(chosen) == 1:
            at = rows.index(chosen[0])
            chosen = rows[at:] + rows[:at]
        ids = [one.item.id for one in chosen if isinstance(one.item, Fact)]
        SummaryEditor(self.context, ids, self).show()

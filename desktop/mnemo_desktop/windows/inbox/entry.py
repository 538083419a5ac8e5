"""One entry of the Inbox: who did what, with before and after."""

from typing import Any

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QStackedWidget, QWidget

from mnemo.results import InboxEntry, mask
from mnemo_desktop.widgets.basics import ElidedLabel, column, label
from mnemo_desktop.widgets.notices import Banner
from mnemo_desktop.windows.parts.names import (
    author_name,
    category_name,
    field_name,
    scope_name,
    warning_name,
)
from mnemo_desktop.windows.parts.rows import Badge, Row, fact_row, one_line
from mnemo_desktop.windows.parts.texts import SideBySide, TextBox
from mnemo_desktop.wording import moment

VIEW_HEIGHT = 260


def _badge(entry: InboxEntry) -> Badge:
    return {
        "saved": (QCoreApplication.translate("Inbox", "New"), "good"),
        "changed": (QCoreApplication.translate("Inbox", "Changed"), "accent"),
        "restored": (QCoreApplication.translate("Inbox", "Restored"), "accent"),
        "removed": (QCoreApplication.translate("Inbox", "Removed"), "danger"),
        "refused": (QCoreApplication.translate("Inbox", "Refused"), "warning"),
    }[entry.event]


def entry_row(entry: InboxEntry) -> Row[InboxEntry]:
    fact, last = entry.fact, entry.changes[0]
    shown = fact_row(fact, entry)
    badges = (_badge(entry), *(() if fact.trashed_at else shown.badges))
    notes = (author_name(last), scope_name(fact.project))
    return Row(fact.id, entry, shown.text, notes, last.at, badges)


class EntryView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title, self.when = ElidedLabel(role="heading"), ElidedLabel(role="small")
        self.banner = Banner()
        self.text = TextBox(self.tr("Content"), read_only=True)
        self.sides = SideBySide(self.tr("Before"), self.tr("After"))
        self._views = QStackedWidget()
        for view in (self.text, self.sides):
            self._views.addWidget(view)
        self._views.setMaximumHeight(VIEW_HEIGHT)
        self.more = label(role="muted", wrap=True)
        head = column(self.title, self.when, spacing=2)
        whole = column(head, self.banner, self._views, self.more, grow=2)
        whole.addStretch(0)
        self.setLayout(whole)

    def show_entry(self, entry: InboxEntry) -> None:
        fact, last = entry.fact, entry.changes[0]
        self.title.setText(self._title(entry).format(who=author_name(last), id=fact.id))
        about = (moment(last.at), scope_name(fact.project), category_name(fact.category))
        self.when.setText(" · ".join(about))
        self.banner.say(self._notice(entry))
        replaced = "\n\n".join(one.content for one in entry.replaced)
        if before := replaced or (entry.event != "saved" and entry.before.get("content")):
            self.sides.compare(before, fact.content)
        else:
            self.text.setText(fact.content)
        self._views.setCurrentWidget(self.sides if before else self.text)
        self.more.setText("\n".join(self._other_changes(entry)))

    def _title(self, entry: InboxEntry) -> str:
        if entry.event == "removed" and entry.changes[0].cause == "superseded":
            return self.tr("{who} replaced #{id} with another fact")
        return {
            "saved": self.tr("{who} saved #{id}"),
            "changed": self.tr("{who} changed #{id}"),
            "restored": self.tr("{who} restored #{id}"),
            "removed": self.tr("{who} removed #{id}"),
            "refused": self.tr("{who} tried to save #{id} again"),
        }[entry.event]

    def _notice(self, entry: InboxEntry) -> str:
        fact = entry.fact
        if entry.event == "refused":
            return self.tr("You rejected this, so it was not saved. Undo takes the rejection back.")
        if fact.flags:
            return ", ".join(map(warning_name, fact.flags.split(",")))
        if fact.held and not fact.trashed_at:
            return self.tr("From a followed file. No briefing or hook has it until you keep it.")
        return ""

    def _other_changes(self, entry: InboxEntry) -> list[str]:
        def shown(name: str, value: Any) -> str:
            match name:
                case "category":
                    return category_name(value)
                case "project":
                    return scope_name(value)
                case "pinned":
                    return self.tr("yes") if value else self.tr("no")
                case "trust":
                    return f"{value:.2f}"
            return one_line(mask(value or ""))[:80] or "–"

        fact, before = entry.fact, entry.before
        return [
            f"{field_name(name)}: {shown(name, before[name])} → {shown(name, getattr(fact, name))}"
            for name in ("summary", "category", "project", "tags", "pinned", "trust")
            if name in before and before[name] != getattr(fact, name)
        ]

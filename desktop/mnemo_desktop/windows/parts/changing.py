"""Changing facts from a list: the scope, category and tags of many, or all fields of one."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QCoreApplication
from PySide6.QtWidgets import QFormLayout, QLineEdit, QWidget

from mnemo.facts import CATEGORIES, GLOBAL, Fact
from mnemo.results import Edit, Updated
from mnemo_desktop.context import Context
from mnemo_desktop.widgets.basics import shortcut
from mnemo_desktop.widgets.notices import Question
from mnemo_desktop.widgets.toast import toast
from mnemo_desktop.windows.parts.acts import Acts
from mnemo_desktop.windows.parts.form import Choice, FactForm, Values, project_keys
from mnemo_desktop.windows.parts.names import category_name, field_name, scope_name
from mnemo_desktop.windows.parts.saving import Saver


class ChangeQuestion(Question):
    def __init__(
        self, parent: QWidget, context: Context, acts: Acts, facts: Sequence[Fact]
    ) -> None:
        change = QCoreApplication.translate("ChangeQuestion", "Change")
        super().__init__(parent, "", "", [(change, "primary", self._change)])
        self._acts, self._facts = acts, facts
        self.title.setText(self.tr("Move or retag %n fact(s)", "", len(facts)))
        self.text.hide()
        self._unchanged = (self.tr("Leave as it is"), None)
        self.scope = Choice(field_name("project"), [self._unchanged])
        categories = [(category_name(one), one) for one in CATEGORIES]
        self.category = Choice(field_name("category"), [self._unchanged, *categories])
        self.added, self.removed = QLineEdit(), QLineEdit()
        self.added.setAccessibleName(self.tr("Add tags"))
        self.added.setPlaceholderText(self.tr("Separated by commas"))
        self.removed.setAccessibleName(self.tr("Remove tags"))
        present = dict.fromkeys(tag for fact in facts for tag in fact.visible_tags)
        self.removed.setPlaceholderText(", ".join(list(present)[:8]))
        form = QFormLayout(fieldGrowthPolicy=QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
        fields = (self.scope, self.category, self.added, self.removed)
        self.body.addLayout(form)
        for field in fields:
            form.addRow(field.accessibleName(), field)
        for one, following in pairwise((*fields, self.cancel, *self.answers)):
            QWidget.setTabOrder(one, following)
        self.setMinimumWidth(420)
        self.scope.setFocus()
        context.workers.read(self, "projects", partial(project_keys, context.memory), self._offer)

    def _offer(self, keys: list[str]) -> None:
        self.scope.offer([self._unchanged, *((scope_name(key), key) for key in (GLOBAL, *keys))])

    def _change(self) -> None:
        edit = Edit(
            category=self.category.value(),
            project=self.scope.value(),
            add_tags=self.added.text(),
            remove_tags=self.removed.text(),
        )
        if edit != Edit():
            message = self.tr("Changed %n fact(s)", "", len(self._facts))
            self._acts.change(message, self._facts, edit)


class EditQuestion(Question):
    """It stays open until the edit is saved, so that a refused one is not lost."""

    def __init__(self, parent: QWidget, context: Context, fact: Fact) -> None:
        save = QCoreApplication.translate("EditQuestion", "Save")
        super().__init__(parent, "", "", [(save, "primary", lambda: None)])
        self._fact, self._page, self._saver = fact, parent, Saver(self, context)
        self.title.setText(self.tr("Edit #{}").format(fact.id))
        self.text.hide()
        self.form = FactForm()
        self.form.load(Values.of(fact))
        self.body.addWidget(self.form)
        self.setMinimumWidth(480)
        self.form.content.setFocus()
        self.form.content.moveCursor(self.form.content.textCursor().MoveOperation.End)
        for keys in ("Ctrl+S", "Ctrl+Return"):
            shortcut(self, keys, self.accept)
        work = partial(project_keys, context.memory)
        context.workers.read(self, "projects", work, self.form.offer_projects)

    def accept(self) -> None:
        def saved(updated: Updated) -> None:
            toast(self._page, "\n".join([self.tr("Saved"), *updated.warnings]))
            self.done(1)

        if changes := self.form.changes():
            self._saver.save(self._fact, changes, saved, lambda _: self.done(0))
        else:
            self.done(0)

    def reject(self) -> None:
        if self.form.changes():
            self._saver.ask_first(self.accept, partial(self.done, 0))
        else:
            self.done(0)

"""The row of filters under the search box."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from mnemo.facts import CATEGORIES, GLOBAL, Filter
from mnemo.memory import Memory
from mnemo_desktop.widgets.basics import restyle, row
from mnemo_desktop.windows.parts.form import Choice
from mnemo_desktop.windows.parts.names import category_name, scope_name, state_name

STATES = ("live", "pinned", "faded", "archived", "trash")
MOST_TAGS = 300
"""The most used ones are offered; a search finds the facts of any tag."""


def choices(memory: Memory) -> tuple[list[str], list[str]]:
    tags = [tag for tag, _ in memory.tags().most_common(MOST_TAGS)]
    return memory.projects(), sorted(tags, key=str.casefold)


class Filters(QWidget):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        categories = [(category_name(one), one) for one in CATEGORIES]
        self.state = Choice(self.tr("State"), [(state_name(one), one) for one in STATES])
        self.category = Choice(self.tr("Category"), [(self.tr("Any category"), None), *categories])
        self.project = Choice(self.tr("Project"))
        self.tag = Choice(self.tr("Tag"))
        self._all = (self.state, self.category, self.project, self.tag)
        self.offer([], [])
        self.setLayout(row(*self._all, spacing=6))
        for choice in self._all:
            choice.setProperty("role", "filter")
            choice.currentIndexChanged.connect(self._chosen)

    @property
    def narrowed(self) -> bool:
        return any(choice.currentIndex() for choice in self._all)

    def wanted(self) -> Filter:
        projects = None if self.project.value() is None else (self.project.value(),)
        return Filter(self.category.value(), 0, projects, self.tag.value(), self.state.value())

    def offer(self, projects: list[str], tags: list[str]) -> None:
        named = [(scope_name(project), project) for project in (GLOBAL, *projects)]
        self.project.offer([(self.tr("Any project"), None), *named])
        self.tag.offer([(self.tr("Any tag"), None), *((tag, tag) for tag in tags)])

    def reset(self) -> None:
        for choice in self._all:
            choice.setCurrentIndex(0)

    def _chosen(self) -> None:
        for choice in self._all:
            restyle(choice, active=choice.currentIndex() > 0)
        self.changed.emit()

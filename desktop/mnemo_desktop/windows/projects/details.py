"""A project's hand-off note, folders and followed files."""

from functools import partial

from PySide6.QtWidgets import QWidget

from mnemo.facts import Fact
from mnemo.project import on_disk
from mnemo.results import Project, mask
from mnemo_desktop.context import Context
from mnemo_desktop.widgets.basics import STRETCH, button, clear, column, scrolling
from mnemo_desktop.widgets.cards import Card, Line, section
from mnemo_desktop.windows.parts.acts import Acts
from mnemo_desktop.windows.parts.followed import followed_line
from mnemo_desktop.windows.parts.names import client_name
from mnemo_desktop.windows.projects.reading import Inside
from mnemo_desktop.wording import moment, short_path


class DetailsView(QWidget):
    def __init__(self, context: Context, acts: Acts) -> None:
        super().__init__()
        self._context, self._acts = context, acts
        self._shown: object = None
        self._note, self._folders, self._files = Card(), Card(), Card()
        self._of_a_project = [
            section(self.tr("Hand-off note"), self._note),
            section(self.tr("Folders"), self._folders),
        ]
        files = section(self.tr("Followed files"), self._files)
        self.setLayout(column(scrolling(column(*self._of_a_project, files, STRETCH))))

    def show_inside(self, project: Project, inside: Inside) -> None:
        if self._shown == (shown := (project, inside.handoff, inside.followed)):
            return
        self._shown = shown
        for card in (self._note, self._folders, self._files):
            clear(card.lines)
        for part in self._of_a_project:
            part.setVisible(bool(project.key))
        self._note.add([self._handoff(inside.handoff)])
        states = {
            "here": "",
            "missing": self.tr("Missing"),
            "changed": self.tr("Holds another repository now"),
        }
        folders = [Line(short_path(on_disk(f.path)), states[f.state]) for f in project.folders]
        self._folders.add(folders or [Line(self.tr("Not seen on this computer yet"))])
        files = [followed_line(self._context, self._acts, one) for one in inside.followed]
        hint = self.tr("An imported file can be followed, so that its facts stay in step.")
        self._files.add(files or [Line(self.tr("None"), hint)])

    def _handoff(self, note: Fact | None) -> Line:
        if not note:
            hint = self.tr("An assistant can leave one on where the work stands.")
            return Line(self.tr("None"), hint)
        remove = button(self.tr("Remove"), partial(self._acts.remove, [note]))
        by = f"{client_name(note.source_name)} · {moment(note.saved_at)}"
        return Line(mask(note.content), by, remove)

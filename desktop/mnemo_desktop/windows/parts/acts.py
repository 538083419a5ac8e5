"""What a person does to facts from a list; each act says what it did and offers to undo it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtGui import QGuiApplication
from PySide6.QtWidgets import QWidget

from mnemo.errors import MnemoError, TextTakenError
from mnemo.facts import Fact
from mnemo.results import Edit
from mnemo_desktop.context import Context
from mnemo_desktop.widgets.notices import ask
from mnemo_desktop.widgets.toast import toast
from mnemo_desktop.windows.parts.saving import YOU

Work = Callable[[], object]


class Acts(QObject):
    ended = Signal(bool, bool)
    """Whether the act succeeded, and whether it was an undo."""

    def __init__(self, page: QWidget, context: Context) -> None:
        super().__init__(page)
        self._page, self._memory, self._workers = page, context.memory, context.workers
        self.busy = 0

    def run(self, message: str, work: Work, undo: Work | None = None) -> None:
        self._write(message, work, undo, undoing=False)

    def undo(self, work: Work) -> None:
        self._write(self.tr("Undone"), work, None, undoing=True)

    def _write(self, message: str, work: Work, undo: Work | None, *, undoing: bool) -> None:
        def end(error: MnemoError | None) -> None:
            self.busy -= 1
            if error:
                toast(self._page, str(error), error=True)
            else:
                toast(self._page, message, partial(self.undo, undo) if undo else None)
            self.ended.emit(error is None, undoing)

        self.busy += 1
        self._workers.write(self, work, lambda _: end(None), end)

    def revise(self, message: str, facts: Sequence[Fact], change: Callable[[int], Fact]) -> None:
        """Make one change to each fact; undoing takes just those changes out of their history."""
        made: list[Fact] = []

        def work() -> None:
            for fact in facts:
                version = self._memory.get(fact.id).version
                if (changed := change(fact.id)).version != version:
                    made.append(changed)

        def undo() -> None:
            for fact in made:
                self._memory.undo_change(fact.id, fact.version)

        self.run(message, work, undo)

    def rate(self, facts: Sequence[Fact], *, helpful: bool) -> None:
        message = self.tr("Rated helpful") if helpful else self.tr("Rated unhelpful")
        self.revise(
            message, facts, lambda id_: self._memory.rate(id_, helpful=helpful, caller=YOU)[1]
        )

    def pin(self, facts: Sequence[Fact], *, pinned: bool = True) -> None:
        count, edit = len(facts), Edit(pinned=pinned)
        message = (
            self.tr("Pinned %n fact(s)", "", count)
            if pinned
            else self.tr("Unpinned %n fact(s)", "", count)
        )
        self.revise(message, facts, lambda id_: self._memory.update(id_, edit, YOU).fact)

    def copy(self, facts: Sequence[Fact]) -> None:
        QGuiApplication.clipboard().setText("\n".join(fact.content for fact in facts))
        toast(self._page, self.tr("Copied %n fact(s)", "", len(facts)))

    def remove(self, facts: Sequence[Fact]) -> None:
        ids = [fact.id for fact in facts]
        self.run(
            self.tr("Moved %n fact(s) to the trash", "", len(ids)),
            lambda: self._memory.remove(ids, YOU),
            lambda: self._bring_back(ids),
        )

    def restore(self, facts: Sequence[Fact]) -> None:
        ids = [fact.id for fact in facts]
        self.run(
            self.tr("Restored %n fact(s)", "", len(ids)),
            lambda: self._bring_back(ids),
            lambda: self._memory.remove(ids, YOU),
        )

    def keep_one(self, kept: Fact, dropped: Fact) -> None:
        self.run(
            self.tr("Kept #{kept}; #{dropped} is in the trash").format(
                kept=kept.id, dropped=dropped.id
            ),
            lambda: self._memory.keep_one(kept.id, dropped.id),
            lambda: self._bring_back([dropped.id]),
        )

    def keep_both(self, one: Fact, other: Fact) -> None:
        memory, undo = self._memory, list[Work]()

        def work() -> None:
            undo.append(partial(memory.reopen, memory.keep_both(one.id, other.id)))

        self.run(self.tr("Kept both"), work, lambda: undo[0]())

    def erase(self, facts: Sequence[Fact]) -> None:
        ids = [fact.id for fact in facts]

        def confirmed() -> None:
            message = self.tr("Deleted %n fact(s) forever", "", len(ids))
            self.run(message, lambda: self._memory.erase(ids))

        ask(
            self._page,
            self.tr("Delete %n fact(s) forever?", "", len(ids)),
            self.tr(
                "The text and its history are erased from the memory, and this cannot be undone. "
                "Backups made earlier still hold it."
            ),
            (self.tr("Delete forever"), "danger", confirmed),
        )

    def _bring_back(self, ids: Sequence[int]) -> None:
        """One fact whose text has been added again does not hold the others back."""
        left = len(ids)
        for fact_id in ids:
            with suppress(TextTakenError):
                self._memory.restore(fact_id, caller=YOU)
                left -= 1
        if left:
            raise MnemoError(
                self.tr("%n fact(s) stayed in the trash: the same text is stored already", "", left)
            )

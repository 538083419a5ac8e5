"""A file's rows. Only those in view are ever touched, so their number costs nothing."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QHeaderView, QTableView

from mnemo_desktop.theme import colours
from mnemo_desktop.widgets.basics import plain_tip

Index = QModelIndex | QPersistentModelIndex
TOP = QModelIndex()
SHOWN_LENGTH = 400


class Row(NamedTuple):
    where: str
    text: str
    remark: str = ""
    tone: str = "muted"


class _Rows(QAbstractTableModel):
    rows: Sequence[Row] = ()

    def rowCount(self, parent: Index = TOP) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index = TOP) -> int:
        return 3

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        row, column = self.rows[index.row()], index.column()
        if role == Qt.ItemDataRole.DisplayRole:
            return " ".join(row[column][:SHOWN_LENGTH].split())
        if role == Qt.ItemDataRole.ToolTipRole:
            return plain_tip(row[column][:SHOWN_LENGTH])
        if role == Qt.ItemDataRole.ForegroundRole:
            return QColor(getattr(colours(), ("muted", "text", row.tone)[column]))
        return None


class RowTable(QTableView):
    def __init__(self) -> None:
        super().__init__(showGrid=False, wordWrap=False)
        self.setTabKeyNavigation(False)
        self._model = _Rows(self)
        self.setModel(self._model)
        self.setAccessibleName(self.tr("Rows of the file"))
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QTableView.SelectionMode.SingleSelection)
        self.verticalHeader().hide()
        self.verticalHeader().setDefaultSectionSize(self.fontMetrics().height() + 14)
        self.horizontalHeader().hide()
        self.horizontalHeader().setSectionResizeMode(1, QHeaderView.ResizeMode.Stretch)
        self.setColumnWidth(0, 92)
        self.setColumnWidth(2, 84)

    @property
    def rows(self) -> Sequence[Row]:
        return self._model.rows

    def show_rows(self, rows: Sequence[Row]) -> None:
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.setColumnHidden(2, not (rows and rows[0].remark))
        self.scrollToTop()

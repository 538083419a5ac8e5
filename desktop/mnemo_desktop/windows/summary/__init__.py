"""The summary editor: giving a long fact a short form, or splitting it."""

from mnemo_desktop.windows.summary.editor import SummaryEditor

__all__ = ["SummaryEditor"]

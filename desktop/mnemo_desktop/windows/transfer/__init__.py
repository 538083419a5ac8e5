"""Import, export, and undoing past runs."""

from mnemo_desktop.windows.transfer.page import TransferPage

__all__ = ["TransferPage"]

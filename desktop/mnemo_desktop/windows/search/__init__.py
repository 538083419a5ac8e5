"""The search page: finding facts, and everything about the one that is selected."""

from mnemo_desktop.windows.search.page import SearchPage

__all__ = ["SearchPage"]

"""The Inbox: what assistants saved, changed or removed, for a person to review."""

from mnemo_desktop.windows.inbox.page import InboxPage

__all__ = ["InboxPage"]

"""Connecting the assistants on this computer."""

from mnemo_desktop.windows.assistants.page import AssistantsPage

__all__ = ["AssistantsPage"]

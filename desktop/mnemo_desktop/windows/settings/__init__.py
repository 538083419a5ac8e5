"""The settings, each of which takes effect as it is changed."""

from mnemo_desktop.windows.settings.page import SettingsPage

__all__ = ["SettingsPage"]

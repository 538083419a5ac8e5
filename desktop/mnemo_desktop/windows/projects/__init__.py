"""The projects, and what assistants are told in each."""

from mnemo_desktop.windows.projects.page import ProjectsPage

__all__ = ["ProjectsPage"]

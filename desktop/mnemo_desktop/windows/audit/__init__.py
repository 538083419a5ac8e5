"""The audit page: what deserves attention, each finding with its fix."""

from mnemo_desktop.windows.audit.page import AuditPage

__all__ = ["AuditPage"]

"""Failures whose message is written for the user."""


class MnemoError(Exception):
    """A failure that names its cause; tools, commands and windows show the message as it is."""


class NotFoundError(MnemoError):
    """No such fact, or none outside the trash."""


class BusyError(MnemoError):
    """Another process kept the database's write lock for too long."""


class DamagedStoreError(MnemoError):
    """The database file cannot be read; a backup can replace it."""


class ChangedMeanwhileError(MnemoError):
    """A fact no longer has the text that an edit was based on."""


class CancelledError(MnemoError):
    """The user stopped a long task."""


class LockedError(MnemoError):
    """Only a person may change this fact."""


class RejectedError(MnemoError):
    """A person has rejected this text."""

    def __init__(self, fact_id: int) -> None:
        super().__init__(
            f"The user rejected this (fact {fact_id}), so it was not saved. Do not save it in "
            "other words; if you think that it is true, ask them."
        )
        self.fact_id = fact_id


class TextTakenError(MnemoError):
    """Another live fact of the same scope already has this text."""

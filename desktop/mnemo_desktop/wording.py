"""Times in the user's language."""

from PySide6.QtCore import QCoreApplication, QDateTime, QLocale

from mnemo.facts import DAY

MINUTE, HOUR = 60, 3_600


def ago(then: float, now: float) -> str:
    """As coarse as people say it; the date, after two months."""
    passed = now - then
    if passed < MINUTE:
        return QCoreApplication.translate("Time", "just now")
    if passed < HOUR:
        return QCoreApplication.translate("Time", "%n min ago", "", int(passed / MINUTE))
    if passed < DAY:
        return QCoreApplication.translate("Time", "%n hour(s) ago", "", int(passed / HOUR))
    if passed < 60 * DAY:
        return QCoreApplication.translate("Time", "%n day(s) ago", "", int(passed / DAY))
    return _formatted(then, QCoreApplication.translate("Time", "MMM d, yyyy"))


def moment(at: float) -> str:
    return _formatted(at, QCoreApplication.translate("Time", "MMM d, yyyy, HH:mm"))


def _formatted(at: float, pattern: str) -> str:
    return QLocale().toString(QDateTime.fromSecsSinceEpoch(int(at)), pattern)

"""Dates as tools and spreadsheets write them. One without a zone is local."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime, timedelta
from typing import Literal

from mnemo.facts import DAY

Order = Literal["day first", "month first"] | None
"""How a file writes 1/2/2024, where its other dates show it."""

_EPOCH = re.compile(r"([12]\d{9})(?:\d{3}|\.\d+)?")
_SERIAL = re.compile(r"[3-6]\d{4}(?:\.\d+)?")
_SERIAL_START = datetime(1899, 12, 30)
"""A spreadsheet counts days from here."""
_TIME = re.compile(r"(?i)[ T,]+(\d\d?)(:\d\d(?::\d\d(?:\.\d+)?)?) ?([AP]M)? ?(Z|UTC|[+-][\d:]+)?$")
_YEAR_FIRST = re.compile(
    r"((?:19|20)\d\d)(?:(\d\d)(\d\d)|[-/.年](\d\d?)(?:[-/.月](\d\d?))?)?[年月日]?"
)
_YEAR_LAST = re.compile(r"(\d\d?)[-/. ]+(\d\d?)[-/. ]+(\d{4}|\d\d)\b")
_NAMED_MONTH = ("%d %b %Y", "%b %d %Y", "%b %Y", "%d %b %y")


def order_of(dates: Iterable[str]) -> Order:
    numbers = (match for date in dates if (match := _YEAR_LAST.match(date.strip())))
    shown = {(int(match[1]) > 12, int(match[2]) > 12) for match in numbers} - {(False, False)}
    if shown == {(True, False)}:
        return "day first"
    return "month first" if shown == {(False, True)} else None


def moment(text: str, order: Order = None) -> float | None:
    """None for what is no date, or reads two ways."""
    if not text or len(text) > 60:
        return None
    if epoch := _EPOCH.fullmatch(text):
        return float(epoch[1])
    with suppress(ValueError, OverflowError, OSError):
        if _SERIAL.fullmatch(text):
            return (_SERIAL_START + timedelta(days=float(text))).timestamp()
        time = _TIME.search(text)
        if day := _day(text[: time.start()] if time else text, order):
            hour, rest, half, zone = time.groups("") if time else ("0", ":00", "", "")
            hours = int(hour) % 12 + 12 * (half.upper() == "PM") if half else int(hour)
            iso = f"{day.date()}T{hours:02}{rest}{zone.upper().replace('UTC', 'Z')}"
            return datetime.fromisoformat(iso).timestamp()
    return None


def end_of(text: str, order: Order = None) -> float | None:
    """As `moment`, but a day without a time lasts until its end."""
    start = moment(text, order)
    return start and start + DAY * (":" not in text and not _EPOCH.fullmatch(text))


def _day(text: str, order: Order) -> datetime | None:
    if date := _YEAR_FIRST.fullmatch(text):
        return datetime(int(date[1]), int(date[2] or date[4] or 1), int(date[3] or date[5] or 1))
    if date := _YEAR_LAST.fullmatch(text):
        first, second, year = map(int, date.groups())
        order = order_of([text]) or order or ("day first" if first == second else None)
        day, month = (first, second) if order == "day first" else (second, first)
        return datetime(year + 2000 * (year < 100), month, day) if order else None
    parts = " ".join(re.findall(r"\d+|\b[A-Za-z]{3}", text))
    for layout in _NAMED_MONTH:
        with suppress(ValueError):
            return datetime.strptime(parts, layout)
    return None

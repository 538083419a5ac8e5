"""`since`, as people and assistants write it: a date, or an age."""

import re
from contextlib import suppress
from datetime import datetime, timedelta

from mnemo.errors import MnemoError
from mnemo.facts import DAY

_AGE = re.compile(r"-?(\d{1,6}(?:\.\d+)?)\s*([a-z]+?)s?(?: ago)?")
_DAYS = {
    name: days
    for days, names in {
        1 / 1440: "min minute",
        1 / 24: "h hr hour",
        1: "d day",
        7: "w wk week",
        30: "mo month",
        365: "y yr year",
    }.items()
    for name in names.split()
}
_DATE = re.compile(r"(\d{4})[-/.年](\d\d?)(?:[-/.月](\d\d?)日?|月)?")


def start_of(period: str, now: float) -> float:
    """A date without a zone is local."""
    text = period.strip().lower()
    if (age := _AGE.fullmatch(text)) and age[2] in _DAYS:
        return now - float(age[1]) * _DAYS[age[2]] * DAY
    if text in ("today", "yesterday"):
        midnight = datetime.fromtimestamp(now).replace(hour=0, minute=0, second=0, microsecond=0)
        return (midnight - timedelta(days=text == "yesterday")).timestamp()
    with suppress(ValueError, OverflowError, OSError):
        if date := _DATE.fullmatch(text):
            return datetime(int(date[1]), int(date[2]), int(date[3] or 1)).timestamp()
        return datetime.fromisoformat(text.upper()).timestamp()
    raise MnemoError(
        f"Invalid argument since: {period[:40]} is neither a date such as 2026-03-02 "
        "nor an age such as 12h, 7d, 2w or 3mo"
    )

"""Dates in any spelling. Whether the day or the month comes first is decided from the whole column."""

# dateutil refuses "18 février 2026", and dateparser reads "2/18/2026" though told that days come first.

import re
import unicodedata
from collections.abc import Iterable
from datetime import UTC, date, datetime, time, timedelta
from typing import NamedTuple

from .plays import DATE_ORDERS, Unclear, Unusable, quoted

_MONTH_NAMES = (
    "january januar janvier enero gennaio januari janeiro janner",
    "february februar fevrier febrero febbraio februari fevereiro",
    "march marz maerz mrz mars marzo maart mrt marco",
    "april avril abril aprile",
    "may mai mayo maggio mei maio maj",
    "june juni juin junio giugno junho",
    "july juli juillet julio luglio julho",
    "august aout agosto augustus augusti",
    "september septembre septiembre settembre setembro",
    "october oktober octobre octubre ottobre outubro",
    "november novembre noviembre novembro",
    "december dezember decembre diciembre dicembre dezembro",
)
_MONTHS = {
    name[:length]: number
    for number, names in enumerate(_MONTH_NAMES, 1)
    for name in names.split()
    for length in range(3, len(name) + 1)
    if name[:length] != "jui"
}
_CLOCK = re.compile(
    r"(?<![\d:])(\d{1,2}):(\d\d)(:\d\d(?:[.,]\d{1,9})?)?\s*(?:([ap])\.?m\b\.?)?"
    r"\s*(z\b|(?:utc|gmt)?\s*[+-]\d\d(?::?\d\d)?(?![\d/.-])|utc|gmt)?"
)
_FILE_NAME_CLOCK = re.compile(r"(?<=\d)[_t ](\d\d)-(\d\d)-(\d\d)$")
_EXCEL_EPOCH = datetime(1899, 12, 30)


class _Spelling(NamedTuple):
    """Year, month and day if `settled`; otherwise three numbers as they were written."""

    parts: tuple[int, int, int]
    settled: bool
    clock: time | None = None

    def read(self, order: str) -> date | None:
        first, second, third = self.parts
        orders = {"ymd": self.parts, "dmy": (third, second, first), "mdy": (third, first, second)}
        year, month, day = self.parts if self.settled else orders[order]
        if year < 100:
            year += 2000 if year < 70 else 1900
        try:
            found = date(year, month, day)
        except ValueError:
            return None
        if not 1900 <= year <= 2200:
            return None
        return datetime.combine(found, self.clock) if self.clock else found


def looks_like_date(text: str) -> bool:
    """A bare number doesn't: it is a date only in a column that is known to hold dates."""
    if len(text) < 6 or (re.fullmatch(r"[\d.,]*", text) and text.count(".") != 2):
        return False
    spelling = _spelling(text)
    return spelling is not None and any(spelling.read(order) for order in DATE_ORDERS)


def is_numbered_day(text: str) -> bool:
    """Whether a bare number is a recent date as spreadsheets and programs count them."""
    spelling = _counted(text)
    return spelling is not None and 1995 <= spelling.parts[0] <= 2060 and spelling.read("ymd") is not None


def is_time(text: str) -> bool:
    """Whether a cell holds a time of day and nothing else."""
    found = _CLOCK.fullmatch(text.lower())
    return found is not None and _clock(found) is not None


def time_of_day(text: str) -> time | None:
    found = _CLOCK.search(text.lower())
    return _clock(found) if found else None


class DateColumn:
    """Reads the dates of one column. `order` is empty if their spelling leaves nothing to decide."""

    def __init__(self, texts: Iterable[str], order: str = "") -> None:
        spellings = {text: _spelling(text) for text in dict.fromkeys(texts)}
        unsettled = {text: found for text, found in spellings.items() if found and not found.settled}
        self.order = (order or _order_of(unsettled)) if unsettled else ""
        self._dates = {text: found.read(self.order) for text, found in spellings.items() if found}

    def read(self, text: str) -> date:
        if found := self._dates.get(text):
            return found
        if not re.search(r"\d{4}", text) and _spelling(f"{text} 2024"):
            raise Unusable(f"the date {quoted(text)} has no year")
        raise Unusable(f"{quoted(text)} is not a date")


def _order_of(unsettled: dict[str, _Spelling]) -> str:
    readings = {order: {text: found.read(order) for text, found in unsettled.items()} for order in DATE_ORDERS}
    day_first, month_first = readings["dmy"], readings["mdy"]
    only_day = [text for text in unsettled if day_first[text] and not month_first[text]]
    only_month = [text for text in unsettled if month_first[text] and not day_first[text]]
    order = "dmy" if len(only_day) >= len(only_month) else "mdy"

    # With two-digit years, 26-02-18 could be either year. A league's dates lie close together.
    if all(readings["ymd"].values()):
        if not any(day_first.values()) and not any(month_first.values()):
            return "ymd"
        if _span(readings["ymd"].values()) < min(_span(day_first.values()), _span(month_first.values())):
            cause = f"In dates such as {quoted(next(iter(unsettled)))} the year could come first or last."
            raise Unclear(cause, "date_order")
    # A few slips among many dates are skipped as bad dates; more than that is a mix of both orders.
    if min(len(only_day), len(only_month)) * 10 > max(len(only_day), len(only_month)):
        cause = f"The dates disagree: {quoted(only_day[0])} has the day first, and {quoted(only_month[0])} the month."
        raise Unclear(cause, "date_order")
    if not only_day and not only_month and (either := [t for t in unsettled if day_first[t] != month_first[t]]):
        raise Unclear(f"Days and months can't be told apart in dates such as {quoted(either[0])}.", "date_order")
    return order


def _span(dates: Iterable[date | None]) -> int:
    days = [found.toordinal() for found in dates if found]
    return max(days) - min(days) if days else date.max.toordinal()


def _spelling(text: str) -> _Spelling | None:
    if len(text) > 80:
        return None
    if not text.isascii():
        text = "".join(c for c in unicodedata.normalize("NFKD", text) if not unicodedata.combining(c))
    text = _FILE_NAME_CLOCK.sub(r" \1:\2:\3", text.lower().strip("' "))
    if counted := _counted(text):
        return counted
    clock = None
    if found := _CLOCK.search(text):
        if (clock := _clock(found)) is None:
            return None
        text = f"{text[: found.start()]} {text[found.end() :]}"
        if clock == time():
            clock = None  # Spreadsheets add midnight to a plain date.
    digits = re.findall("[0-9]+", text)
    months = [_MONTHS[word] for word in re.findall("[a-z]+", text) if word in _MONTHS]
    numbers = [int(part) for part in digits]
    if any(len(part) not in (1, 2, 4) for part in digits):
        return None
    if months and len(numbers) == 2:
        day, year = numbers[::-1] if len(digits[0]) == 4 else numbers
        return _Spelling((year, months[-1], day), True, clock) if max(map(len, digits)) > 1 else None
    if len(numbers) != 3 or max(len(digits[0]), len(digits[2])) < 2 or len(digits[1]) > 2:
        return None
    return _Spelling((numbers[0], numbers[1], numbers[2]), len(digits[0]) == 4, clock)


def _counted(text: str) -> _Spelling | None:
    """20260218, a spreadsheet's count of days, or Unix time in seconds or milliseconds."""
    if not (found := re.fullmatch(r"([0-9]{5,13})(?:[.,]([0-9]+))?", text)):
        return None
    whole, number = found[1], float(f"{found[1]}.{found[2] or 0}")
    if len(whole) == 8:
        return _Spelling((int(whole[:4]), int(whole[4:6]), int(whole[6:])), True)
    if len(whole) == 5 and number > 20_000:
        moment = _EXCEL_EPOCH + timedelta(seconds=round(number * 86_400))
    elif len(whole) in (10, 13):
        moment = datetime.fromtimestamp(number / 10 ** (len(whole) - 10), UTC)
    else:
        return None
    return _Spelling(moment.timetuple()[:3], True, None if moment.time() == time() else moment.timetz())


def _clock(found: re.Match[str]) -> time | None:
    hour, minute, seconds, half, zone = found.groups("")
    hours = int(hour) % 12 + 12 * (half == "p") if half else int(hour)
    offset = zone and (zone.lstrip("utcgmz ") or "Z")
    try:
        return time.fromisoformat(f"{hours:02}:{minute}{seconds}{offset}")
    except ValueError:
        return None

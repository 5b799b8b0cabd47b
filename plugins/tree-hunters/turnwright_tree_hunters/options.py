"""The options, and the new-moon rule: whoever was born the shortest time before a new moon starts."""

import re
from datetime import UTC, date, datetime, time, timedelta
from typing import Any

import turnwright as tw

YEARS = range(1800, 2201)
NEW_MOON_DEGREES = 0

OPTIONS = (
    tw.Option("target", 8, "The first to this many points wins.", low=1, high=1000),
    tw.Option("lone-pieces", False, "House rule: a piece on its own counts as a unit."),
    tw.Option("first-player", 0, "The seat that starts, counting from 1. With 0 it is drawn by lot.", high=8),
    tw.Option("births", "", "Each seat's birth, as in 1990-05-17 08:30+02:00, 1985-11-02. The moon picks who starts."),
)


def prepare(options: dict[str, Any], seats: int, cards: object) -> None:
    """Turns `births` into `first-player`, so that no record holds anybody's birth."""
    if options["first-player"] > seats:
        raise tw.Refusal(f"The first player is a seat from 1 to {seats}, or 0 to draw lots.")
    if not options["births"]:
        return
    if options["first-player"]:
        raise tw.Refusal("The births and the first player both say who starts. Give only one of them.")
    births = [text.strip() for text in re.split("[,;]", options["births"].strip(",; "))]
    if len(births) != seats:
        raise tw.Refusal(
            f"The births have {tw.plural(len(births), 'date')} for {seats} seats. "
            "Give one for each seat, in seating order, with commas between."
        )
    waits = [wait_for_new_moon(_read_birth(text)) for text in births]
    options["first-player"], options["births"] = waits.index(min(waits)) + 1, ""


def wait_for_new_moon(birth: datetime) -> timedelta:
    import astronomy  # Few matches need it.

    born = astronomy.Time.Make(*birth.astimezone(UTC).timetuple()[:6])
    new_moon = astronomy.SearchMoonPhase(NEW_MOON_DEGREES, born, limitDays=31)
    return timedelta(days=new_moon.ut - born.ut)


def _read_birth(text: str) -> datetime:
    """A time without an offset is UTC, and a date alone is its midday."""
    try:
        try:
            birth = datetime.combine(date.fromisoformat(text), time(12))
        except ValueError:
            birth = datetime.fromisoformat(text.upper())
    except ValueError:
        raise tw.Refusal(
            f"The birth {text[:40]!r} can't be read as a date. Write the year first, as in 1990-05-17, "
            "or with the time and its offset from UTC, as in 1990-05-17 08:30+02:00."
        ) from None
    if birth.year not in YEARS:
        raise tw.Refusal(f"Births take years from {YEARS[0]} to {YEARS[-1]}, not {birth.year}.")
    return birth if birth.tzinfo else birth.replace(tzinfo=UTC)

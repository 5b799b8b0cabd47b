"""Reading the values that several commands take."""

from datetime import date, datetime

from turnwright.host import Refusal

from ..models import Player, Season
from ..services import players, teams


def read_moment(text: str) -> date | datetime:
    try:
        return date.fromisoformat(text.strip()) if len(text.strip()) <= 10 else datetime.fromisoformat(text.strip())
    except ValueError:
        raise Refusal(f"{text[:40]!r} isn't a date. Write year, month and day, as in 2027-01-31.") from None


def check_reason(reason: str, needed_to: str) -> None:
    if not reason.strip():
        raise Refusal(f"Say why you {needed_to}, with --reason TEXT.")


def entrants_named(typed: list[str], season: Season, way_out: str = "Nothing has changed.") -> list[Player]:
    """A player for each name. A lasting team goes by any of its players, or by all of them, as Ada/Bo."""
    found = []
    for text in typed:
        lineup = teams.split_lineup(text) if season.lasting_teams else [text]
        first, *others = (players.enrolled(name, season, way_out) for name in lineup)
        if others and not set(others) <= set(mates := teams.with_mates(season, [first])):
            raise Refusal(
                f"{text[:100]!r} isn't a team in {season}. The team of {first} is {teams.Entrant((*mates,))}."
            )
        found.append(first)
    return found

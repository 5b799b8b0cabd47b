"""What awaits an organiser, with the command that settles it. The services' own words name the admin's pages."""

from collections.abc import Iterable

from turnwright import shell

from ..models import Season
from ..services import playoff_review


def command(verb: str, season: Season, flags: str = "") -> str:
    return f"turnwright league {verb} {shell.quote(season.name)} {flags}".rstrip()


def about_playoff(season: Season | None) -> list[str]:
    if season is None:
        return []
    return [*filter(None, (about_seeds(season), about_tables(season)))]


def about_seeds(season: Season) -> str:
    warning = playoff_review.seeds_warning(season)
    return warning and _choice(warning, season, "--reseed", "--keep-seeds --reason TEXT")


def about_tables(season: Season) -> str:
    if not (doubted := playoff_review.tables_in_doubt(season)):
        return ""
    lines = ["The play-off can't go on or have a champion, as these tables no longer follow:", *doubted]
    return _choice("\n  ".join(lines), season, "--void-tables --reason TEXT", "--keep-tables --reason TEXT")


def for_the_terminal(warnings: Iterable[str], season: Season) -> list[str]:
    """A service's warnings, with ours in place of those about the play-off."""
    theirs = playoff_review.warnings(season)
    return [*(warning for warning in warnings if warning not in theirs), *about_playoff(season)]


def _choice(problem: str, season: Season, *ways: str) -> str:
    lead = "Reopen the season, then choose one:" if season.is_closed else "Choose one:"
    return "\n".join([problem, lead, *(f"  {command('playoff', season, flags)}" for flags in ways)])

"""How the parts of an exported season can disagree, though each is well formed."""

from collections import defaultdict
from collections.abc import Iterator

from .archive import ArchivedSeason
from .plays import quoted


def contradictions(season: ArchivedSeason) -> Iterator[str]:
    # No plugin need know these, so nothing else would look at them.
    for name in (season.settings.format, *season.settings.tiebreaks):
        if not (name and name.isprintable()):
            yield f"no plugin could have a format or a tie-break called {quoted(name)}"
    groups = {group.name for group in season.groups}
    for entry in season.enrolments:
        if entry.group and entry.group not in groups:
            yield f"{quoted(entry.group)} isn't among its groups"
    enrolled = {entry.player for entry in season.enrolments}
    seated = [name for held in season.rounds for table in held.tables for name, _ in table.seats]
    for name in (*seated, *(bye.player for bye in season.byes), *(change.player for change in season.adjustments)):
        if name not in enrolled:
            yield f"{quoted(name)} takes part but isn't enrolled"
    if not season.playoff and any(held.playoff for held in season.rounds):
        yield "a round belongs to a play-off that isn't there"
    if season.settings.lasting_teams:
        yield from _broken_teams(season)


def _broken_teams(season: ArchivedSeason) -> Iterator[str]:
    teams = defaultdict(list)
    for entry in season.enrolments:
        teams[entry.team].append(entry)
    for number, (captain, *mates) in teams.items():
        if number is None or 1 + len(mates) != season.settings.team_size:
            yield f"{quoted(captain.player)} isn't in a lasting team of {season.settings.team_size}"
        for mate in mates:
            if mate.playoff_seed or (mate.group, mate.is_withdrawn) != (captain.group, captain.is_withdrawn):
                yield f"the entry of {quoted(mate.player)} disagrees with the rest of their lasting team"

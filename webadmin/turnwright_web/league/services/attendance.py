"""Who is at tonight's games."""

from datetime import timedelta
from typing import NamedTuple

from django.utils import timezone

from turnwright.host import Refusal
from turnwright_web.common.locking import atomic_change

from ..actors import By, require_self_or
from ..models import Enrolment, Participant, Player, Season
from . import players, seasons

A_NIGHT = timedelta(hours=12)


class Tonight(NamedTuple):
    """Players' ids."""

    checked_in: set[int]
    played: set[int]
    left: set[int]

    @property
    def here(self) -> set[int]:
        """Those who have played count, since not everyone has a phone to check in with."""
        return (self.checked_in | self.played) - self.left

    def is_expected(self, player: int) -> bool:
        """Where nobody checks in, everyone is, until they say that they have left."""
        return player in self.here if self.checked_in else player not in self.left


@atomic_change()
def check_in(season: Season, player: Player, *, is_here: bool, by: By) -> None:
    player, now = players.current(player), timezone.now()
    require_self_or(by, player, "league.change_season", "check another player in")
    entry = Enrolment.objects.filter(season=seasons.lock(season), player=player, withdrawn_after=None)
    if not entry.update(checked_in_at=now if is_here else None, checked_out_at=None if is_here else now):
        raise Refusal(f"{player} isn't playing in {season}.")


def tonight(season: Season) -> Tonight:
    since = timezone.now() - A_NIGHT
    entries = Enrolment.objects.filter(season=season, withdrawn_after=None).values_list("player", flat=True)
    results = seasons.live_results(season).filter(played_at__gte=since, online=False)
    played = Participant.objects.filter(result__in=results, forfeit=False, player__isnull=False)
    return Tonight(
        checked_in=set(entries.filter(checked_in_at__gte=since)),
        played=set(played.values_list("player", flat=True)),
        left=set(entries.filter(checked_out_at__gte=since)),
    )

"""What a club is shown of a round or a season: the printout, the projector's page, and text for its chat."""

from math import ceil, sqrt
from typing import Any, NamedTuple

from django.urls import reverse
from django.utils import timezone

from turnwright.host import listing
from turnwright_web.common import address, qr
from turnwright_web.common.models import Site

from .. import plain_text
from ..models import SignUpLink
from ..seating_plans import by_name, seated_tables, sitting_out
from ..services import games, sign_ups, tables, timetable
from ..services.standings import Standings
from .rounds import RoundMixin
from .seasons import SeasonMixin


class PrintLayout(NamedTuple):
    most_lines: int
    columns: int
    points: int


# So that a list fits one sheet of A4 or Letter.
_PRINT_LAYOUTS = [PrintLayout(*layout) for layout in ((24, 1, 14), (64, 2, 11), (144, 3, 8), (280, 4, 6), (520, 6, 4))]
_LETTERS_ON_A_LINE = 36


class PrintView(RoundMixin):
    permission_required = ()
    template_name = "league/round_print.html"
    title = "{object.season}: {object}"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        round = self.object
        seated, resting, places = seated_tables(round), sitting_out(round), by_name(round)
        lines = sum(ceil(len(one.division + " – ".join(one.side_names)) / _LETTERS_ON_A_LINE) for one in seated)
        lines += (len(resting.byes) + len(resting.waiting)) // 3
        return super().get_context_data(
            game=games.titles().get(round.game, ""),
            times=plain_text.times(round),
            seated=seated,
            resting=listing(resting.byes) if resting.byes else "",
            waiting=listing(resting.waiting) if resting.waiting else "",
            places=places,
            table_layout=_layout(lines, _PRINT_LAYOUTS),
            name_layout=_layout(len(places), _PRINT_LAYOUTS[:3]),  # A crowd reads it, so it takes more sheets instead.
            **context,
        )


def _layout(lines: int, layouts: list[PrintLayout]) -> PrintLayout:
    return next((layout for layout in layouts if lines <= layout.most_lines), layouts[-1])


class ProjectorView(SeasonMixin):
    """It is a season's page and not a round's, so that it moves on to the next round by itself."""

    permission_required = ()
    template_name = "league/projector.html"
    title = "{object}"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        round = timetable.current_round(self.season)
        places = by_name(round) if round else []
        url, caption = self._link()
        return super().get_context_data(
            round=round,
            game=round and games.titles().get(round.game),
            places=places,
            to_play=set(tables.unplayed(self.season).filter(round=round).values_list("number", flat=True)),
            # In hundredths of the screen's height. The list's area stays about the same however many names it has.
            type_size=min(5.0, 19 / sqrt(len(places) or 1)),
            now=timezone.now(),
            qr=qr.svg(url),
            caption=caption,
            caution=address.caution(url),
            **context,
        )

    def _link(self) -> tuple[str, str]:
        """The sign-up link also takes those who have joined to their page, but only organisers may give it out."""
        site = address.site_url(self.request)
        link = SignUpLink.objects.filter(season=self.season, is_open=True).first()
        if link and not self.season.is_closed and self.user.has_perm("league.change_season"):
            return site + sign_ups.path_of(link), "Scan to join, or to open your page"
        if Site.current().public_pages:
            return site + reverse("public:season", args=[self.season.pk]), "Scan for pairings and standings"
        return site + reverse("members:home"), "Scan to open your page"


class PairingsTextView(RoundMixin):
    permission_required = ()
    template_name = "league/copy_text.html"
    title = "{object} as text"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        round = self.object
        lines = [plain_text.heading(round), *plain_text.times(round), *plain_text.pairings(round)]
        return super().get_context_data(text=plain_text.for_chat(lines), **context)


class StandingsTextView(SeasonMixin):
    permission_required = ()
    template_name = "league/copy_text.html"
    title = "Standings as text"

    def get_context_data(self, **context: Any) -> dict[str, Any]:
        lines = plain_text.standings(Standings(self.season))
        return super().get_context_data(text=plain_text.for_chat(lines), **context)

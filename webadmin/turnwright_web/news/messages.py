"""What an item says, as things stand now."""

from typing import NamedTuple

from django.urls import reverse

from turnwright.host import digest
from turnwright_web.common.address import LOCAL_ONLY, caution, site_url
from turnwright_web.common.models import Site
from turnwright_web.league import plain_text
from turnwright_web.league.models import Player, Result, Round
from turnwright_web.league.seating_plans import by_name
from turnwright_web.league.services import results

from .models import Item


class Message(NamedTuple):
    subject: str
    lines: list[str]
    link: str = ""
    gist: str = ""
    """A digest of the part that is worth a second message if it changes. A retraction has none."""

    def following(self, told: str) -> "Message | None":
        """What to send to someone who was last told that gist, if anything."""
        if self.gist == told:
            return None
        return self._replace(subject=f"Changed: {self.subject}") if told and self.gist else self


def compose(item: Item) -> Message | None:
    """None if there is nothing to say, and nothing to take back."""
    if item.result:
        return _report(item.result, item.player) if item.player else _result(item.result)
    assert item.season and item.round_number
    published = item.season.rounds.exclude(published_at=None)
    first = published.filter(number=item.round_number).first()
    if first is None:
        return Message(f"Taken back: {item.season}, round {item.round_number}", ["Its pairings no longer stand."])
    together = list(published.filter(published_at=first.published_at))
    return _own_tables(together, item.player) if item.player else _pairings(together)


def _pairings(rounds: list[Round]) -> Message:
    first, last = rounds[0], rounds[-1]
    heading, tables = plain_text.heading(first), plain_text.pairings(first)
    later = [f"The schedule is published up to round {last.number}."] * (last != first)
    page = reverse("public:season", args=[first.season_id]) if Site.current().public_pages else reverse("members:home")
    url = site_url() + page
    link = "" if caution(url) == LOCAL_ONLY else f"{url}\n{caution(url)}".strip()
    return Message(heading, [*plain_text.times(first), *tables, *later], link, digest([heading, tables, later]))


def _own_tables(rounds: list[Round], player: Player) -> Message:
    places = [(round, place) for round in rounds for place in by_name(round, only=player)]
    if not places:
        return Message(f"Changed: {plain_text.heading(rounds[0])}", ["You no longer have a table in this round."])
    lines = [f"{round}: " + ". ".join([str(place), *plain_text.times(round)]) + "." for round, place in places]
    gist = digest([[round.number, round.game, str(place)] for round, place in places])
    return Message(plain_text.heading(rounds[0]), lines, site_url() + reverse("members:home"), gist)


def _result(result: Result) -> Message | None:
    if result.status == Result.Status.PENDING:
        return None
    said = plain_text.result(result)
    return Message(f"Void: {said}", []) if result.status == Result.Status.VOID else Message(said, [], gist=digest(said))


def _report(result: Result, player: Player) -> Message | None:
    if not results.may_confirm(result, player):
        return None
    lines = [f"{result.reported_by} reports:", plain_text.result(result), "", "Confirm it, or say that it is wrong:"]
    return Message("A result awaits you", lines, site_url() + reverse("members:home"), digest(result.pk))
